// snow.mulalpha.
module mulalpha (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  wire [31:0] multiplied;
  mul_alpha multiply (.x(rs1[31:24]), .result(multiplied));
  assign result = rs1 << 8 ^ rs2 ^ multiplied;
endmodule
