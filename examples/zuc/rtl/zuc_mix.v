// L1 or L2, which XORs a word with four of its left rotations, and then the S-boxes.
module zuc_mix #(
    parameter A = 2, B = 10, C = 18, D = 24
) (
    input  [31:0] x,
    output [31:0] result
);
  function [31:0] rotated(input [31:0] word, input integer bits);
    rotated = word << bits | word >> 32 - bits;
  endfunction

  wire [31:0] y = (x ^ rotated(x, A)) ^ (rotated(x, B) ^ rotated(x, C)) ^ rotated(x, D);
  zuc_s0 odd[1:0] (.x({y[31:24], y[15:8]}), .result({result[31:24], result[15:8]}));
  zuc_s1 even[1:0] (.x({y[23:16], y[7:0]}), .result({result[23:16], result[7:0]}));
endmodule
