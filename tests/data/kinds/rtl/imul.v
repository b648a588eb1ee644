module imul (
    input  [31:0] rs1,
    input  [11:0] imm12,
    output [31:0] result
);
  assign result = rs1 * {{20{imm12[11]}}, imm12};
endmodule
