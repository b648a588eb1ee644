module radd (
    input  [31:0] rs1,
    input  [31:0] rs2,
    output [31:0] result
);
  assign result = rs1 + 2 * rs2;
endmodule
