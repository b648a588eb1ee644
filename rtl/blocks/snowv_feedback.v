// Eight new cells of one SNOW-V LFSR. Each REDUCTION is a modulus, less its x^16.
module snowv_feedback #(
    parameter TAP = 1,
    parameter [15:0] REDUCTION = 0,
    parameter LATER_TAP = 1,
    parameter [15:0] LATER_REDUCTION = 0
) (
    input  [255:0] cells,
    input  [127:0] other,   // the first eight cells of the other LFSR
    input          later,   // SNOW-Vi and SNOW 5G
    output [127:0] result
);
  genvar i;
  for (i = 0; i < 8; i = i + 1) begin : tap
    wire [15:0] low = cells[16*i+:16], high = cells[16*(i+8)+:16];
    wire [15:0] times_x = low << 1 ^ {16{low[15]}} & (later ? LATER_REDUCTION : REDUCTION);
    wire [15:0] over_x = high >> 1 ^ {16{high[0]}} & {1'b1, REDUCTION[15:1]};
    wire [15:0] taps = later ? cells[16*(i+LATER_TAP)+:16] : cells[16*(i+TAP)+:16] ^ over_x;
    assign result[16*i+:16] = other[16*i+:16] ^ times_x ^ taps;
  end
endmodule
