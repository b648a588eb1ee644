`include "constants.vh"

// aes32esmi: one byte's part of an AES round.
module aes32 (
    input  [31:0] rs1,
    input  [31:0] rs2,
    input  [ 1:0] row,
    output [31:0] result
);
  wire [ 7:0] substituted;
  wire [31:0] part;
  sbox_aes box (.x(rs2[8*row+:8]), .result(substituted));
  column_part #(`AES_REDUCTION) mix (.x(substituted), .row(row), .result(part));
  assign result = rs1 ^ part;
endmodule
