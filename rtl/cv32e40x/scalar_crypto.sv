// What the core lacks of Zbkb, Zbkx and Zkne, so that the zk kernels can run on it.
module scalar_crypto (
    input  logic [31:0] rs1,
    input  logic [31:0] rs2,
    input  logic [ 1:0] row,
    output logic [31:0] pack, packh, brev8, zip, unzip, xperm4, xperm8, aes32esi, aes32esmi
);
  assign pack  = {rs2[15:0], rs1[15:0]};
  assign packh = {16'b0, rs2[7:0], rs1[7:0]};

  for (genvar i = 0; i < 32; i++) begin : bits
    assign brev8[i] = rs1[i^7];
    assign zip[i] = rs1[i/2+i%2*16];
    assign unzip[i/2+i%2*16] = rs1[i];
    assign xperm4[i] = rs2[i/4*4+:4] < 8 && rs1[4*rs2[i/4*4+:3]+i%4];
    assign xperm8[i] = rs2[i/8*8+:8] < 4 && rs1[8*rs2[i/8*8+:2]+i%8];
  end

  logic [7:0] substituted;
  sbox_aes box (.x(rs2[8*row+:8]), .result(substituted));
  assign aes32esi = rs1 ^ 32'(substituted) << 8 * row;
  aes32 round (.rs1, .rs2, .row, .result(aes32esmi));
endmodule
