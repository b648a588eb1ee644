module rwide (
    input  [63:0] rs1,
    input  [63:0] rs2,
    output [63:0] result
);
  assign result = rs1 * rs2 + 1;
endmodule
