`include "constants.vh"

// SNOW 3G's S2: four SQ S-boxes and a column mix.
module s2 #(
    parameter FIELD = 0
) (
    input  [31:0] x,
    output [31:0] result
);
  wire [31:0] substituted;
  sbox_sq #(FIELD) box[3:0] (.x(x), .result(substituted));
  mix_column #(`SQ_REDUCTION) mix (.x(substituted), .result(result));
endmodule
