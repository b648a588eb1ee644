// One element group of zuc.vhash.vv: each bit of the sum is the parity of 128 products.
module vhash_vv (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  function [31:0] swapped(input [31:0] word);
    swapped = {word[7:0], word[15:8], word[23:16], word[31:24]};
  endfunction

  // As a number, with its first bit on top.
  function [127:0] number(input [127:0] bytes);
    number = {swapped(bytes[31:0]), swapped(bytes[63:32]), swapped(bytes[95:64]), swapped(bytes[127:96])};
  endfunction

  wire [159:0] message = {swapped(vd[63:32]), number(vs1[127:0])};
  wire [127:0] keystream = number(vs2[127:0]);
  wire unused = &{vd[255:64], vs2[255:128], vs1[255:128]};

  reg [31:0] sum;
  integer i;
  always @* for (i = 0; i < 32; i = i + 1) sum[31-i] = ^(keystream & message[i+:128]);
  assign result = {192'b0, vs1[127:96], vd[31:0] ^ swapped(sum)};
endmodule
