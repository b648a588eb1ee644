// snow.divalpha.
module divalpha (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  wire [31:0] divided;
  div_alpha divide (.x(rs1[7:0]), .result(divided));
  assign result = rs1 >> 8 ^ rs2 ^ divided;
endmodule
