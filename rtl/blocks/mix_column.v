// Multiplies a column of four bytes by the circulant (2 3 1 1).
module mix_column #(
    parameter [7:0] REDUCTION = 0
) (
    input  [31:0] x,
    output [31:0] result
);
  wire [31:0] next = {x[7:0], x[31:8]}, pairs = x ^ next;
  genvar i;
  for (i = 0; i < 4; i = i + 1) begin : row
    wire [7:0] doubled = pairs[8*i+:8] << 1 ^ {8{pairs[8*i+7]}} & REDUCTION;
    assign result[8*i+:8] = doubled ^ (next[8*i+:8] ^ pairs[8*((i+2)%4)+:8]);
  end
endmodule
