// (y + x) h in GCM's field, as Zvkg's vghsh. Its reversal of each byte's bits is only wiring.
module ghash (
    input  [127:0] y,
    input  [127:0] x,
    input  [127:0] h,
    output [127:0] result
);
  wire [254:0] whole;
  karatsuba #(128) multiply (.a(y ^ x), .b(h), .product(whole));

  // x^128 is x^7 + x^2 + x + 1. The first fold leaves six bits over.
  wire [133:0] top = {7'b0, whole[254:128]};
  wire [133:0] folded = top << 7 ^ top << 2 ^ top << 1 ^ top;
  wire [127:0] over = {122'b0, folded[133:128]};
  assign result = whole[127:0] ^ folded[127:0] ^ (over << 7 ^ over << 2 ^ over << 1 ^ over);
endmodule
