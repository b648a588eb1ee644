// snow.s2word.
module s2word (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  wire [31:0] r3;
  s2 layer (.x(rs1), .result(r3));
  assign result = r3 ^ rs2;
endmodule
