// aes64esm: two columns of an AES round. ShiftRows gives them half of the state's bytes.
module aes64 (
    input  [63:0] rs1,
    input  [63:0] rs2,
    output [63:0] result
);
  wire unused = &{rs1[23:8], rs1[63:48], rs2[7:0], rs2[47:24]};
  s1 first (.x({rs2[63:56], rs2[23:16], rs1[47:40], rs1[7:0]}), .result(result[31:0]));
  s1 second (.x({rs1[31:24], rs2[55:48], rs2[15:8], rs1[39:32]}), .result(result[63:32]));
endmodule
