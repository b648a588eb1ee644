// snow.swapxor.
module swapxor (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  assign result = {rs1[7:0], rs1[15:8], rs1[23:16], rs1[31:24]} ^ rs2;
endmodule
