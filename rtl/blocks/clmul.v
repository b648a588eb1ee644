// A carry-less multiplier: a row for each bit of b, XORed in a tree. WIDTH is a power of two.
module clmul #(
    parameter WIDTH = 16
) (
    input  [  WIDTH-1:0] a,
    input  [  WIDTH-1:0] b,
    output [2*WIDTH-2:0] product
);
  // Node i joins nodes 2i and 2i + 1.
  wire [2*WIDTH-2:0] node[1:2*WIDTH-1]  /* verilator split_var */;
  genvar i;
  for (i = 0; i < WIDTH; i = i + 1) begin : row
    assign node[WIDTH+i] = {{WIDTH - 1{1'b0}}, a & {WIDTH{b[i]}}} << i;
  end
  for (i = 1; i < WIDTH; i = i + 1) begin : sum
    assign node[i] = node[2*i] ^ node[2*i+1];
  end
  assign product = node[1];
endmodule
