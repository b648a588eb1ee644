// A fixed matrix over GF(2): the XOR, in a tree, of the columns that the input's bits select.
module linear_map #(
    parameter WIDTH = 8,
    parameter [8*WIDTH-1:0] COLUMNS = 0
) (
    input  [      7:0] x,
    output [WIDTH-1:0] result
);
  wire [WIDTH-1:0] term[0:7];
  genvar i;
  for (i = 0; i < 8; i = i + 1) begin : column
    assign term[i] = {WIDTH{x[i]}} & COLUMNS[WIDTH*i+:WIDTH];
  end
  assign result = ((term[0] ^ term[1]) ^ (term[2] ^ term[3]))
                ^ ((term[4] ^ term[5]) ^ (term[6] ^ term[7]));
endmodule
