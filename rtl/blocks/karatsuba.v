// A wide carry-less multiplier from three of half the width, and so on down to 16 bits.
module karatsuba #(
    parameter WIDTH = 64
) (
    input  [  WIDTH-1:0] a,
    input  [  WIDTH-1:0] b,
    output [2*WIDTH-2:0] product
);
  localparam HALF = WIDTH / 2;

  if (WIDTH == 16) begin : leaf
    (* keep_hierarchy *) clmul whole (.a(a), .b(b), .product(product));
  end else begin : halves
    wire [HALF-1:0] a0 = a[0+:HALF], a1 = a[HALF+:HALF], b0 = b[0+:HALF], b1 = b[HALF+:HALF];
    wire [WIDTH-2:0] low, high, both;
    karatsuba #(HALF) lows (.a(a0), .b(b0), .product(low));
    karatsuba #(HALF) highs (.a(a1), .b(b1), .product(high));
    karatsuba #(HALF) sums (.a(a0 ^ a1), .b(b0 ^ b1), .product(both));
    assign product = {high, 1'b0, low} ^ {{HALF{1'b0}}, both ^ low ^ high, {HALF{1'b0}}};
  end
endmodule
