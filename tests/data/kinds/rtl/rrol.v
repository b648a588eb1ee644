module rrol (
    input  [31:0] rs1,
    input  [31:0] rs2,
    input  [4:0] amount,
    output [31:0] result
);
  assign result = (rs1 ^ rs2) << amount | (rs1 ^ rs2) >> -amount;
endmodule
