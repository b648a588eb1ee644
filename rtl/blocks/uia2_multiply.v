// A product in UIA2's field. Each value's most significant byte is its lowest, as in a message.
module uia2_multiply (
    input  [63:0] a,
    input  [63:0] b,
    output [63:0] product
);
  function [63:0] swapped(input [63:0] word);
    integer i;
    for (i = 0; i < 8; i = i + 1) swapped[8*i+:8] = word[8*(7-i)+:8];
  endfunction

  wire [126:0] whole;
  karatsuba multiply (.a(swapped(a)), .b(swapped(b)), .product(whole));

  // x^64 is x^4 + x^3 + x + 1. The first fold leaves three bits over.
  wire [66:0] top = {4'b0, whole[126:64]};
  wire [66:0] folded = (top << 4 ^ top << 3) ^ (top << 1 ^ top);
  wire [63:0] over = {61'b0, folded[66:64]};
  assign product = swapped(whole[63:0] ^ folded[63:0] ^ ((over << 4 ^ over << 3) ^ (over << 1 ^ over)));
endmodule
