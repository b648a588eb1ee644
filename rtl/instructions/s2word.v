`include "constants.vh"

// snow.s2word. rs2 joins the column mix at its first level of XORs, and so adds no delay.
module s2word (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  wire [31:0] substituted, doubled;
  sbox_sq box[3:0] (.x(rs1), .result(substituted));
  wire [31:0] next = {substituted[7:0], substituted[31:8]}, pairs = substituted ^ next;
  genvar i;
  for (i = 0; i < 32; i = i + 8) begin : each
    assign doubled[i+:8] = pairs[i+:8] << 1 ^ {8{pairs[i+7]}} & `SQ_REDUCTION;
  end
  assign result = doubled ^ ((next ^ rs2) ^ {pairs[15:0], pairs[31:16]});
endmodule
