`include "constants.vh"

// snow.s2byte.
module s2byte (
    input  [31:0] rs1,
    input  [31:0] rs2,
    input  [ 1:0] row,
    output [31:0] result
);
  wire [ 7:0] substituted;
  wire [31:0] part;
  sbox_sq box (.x(rs2[8*row+:8]), .result(substituted));
  column_part #(`SQ_REDUCTION) mix (.x(substituted), .row(row), .result(part));
  assign result = rs1 ^ part;
endmodule
