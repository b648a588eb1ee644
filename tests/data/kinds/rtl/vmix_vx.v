module vmix_vx (
    input  [31:0] vs2,
    input  [31:0] rs1,
    output [31:0] result
);
  assign result = 3 * vs2 + rs1;
endmodule
