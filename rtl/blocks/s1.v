`include "constants.vh"

// SNOW 3G's S1: four AES S-boxes and a column mix.
module s1 #(
    parameter FIELD = 0
) (
    input  [31:0] x,
    output [31:0] result
);
  wire [31:0] substituted;
  sbox_aes #(FIELD) box[3:0] (.x(x), .result(substituted));
  mix_column #(`AES_REDUCTION) mix (.x(substituted), .result(result));
endmodule
