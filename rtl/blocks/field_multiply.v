// A product in GF(2^WIDTH). REDUCTION is the modulus, less its leading term.
module field_multiply #(
    parameter WIDTH = 4,
    parameter [WIDTH-1:0] REDUCTION = 0
) (
    input      [WIDTH-1:0] a,
    input      [WIDTH-1:0] b,
    output reg [WIDTH-1:0] product
);
  wire [2*WIDTH-2:0] whole;
  clmul #(WIDTH) multiply (.a(a), .b(b), .product(whole));

  reg [WIDTH-1:0] power;  // x^i, reduced
  integer i;
  always @* begin
    product = whole[WIDTH-1:0];
    power = REDUCTION;
    for (i = WIDTH; i < 2 * WIDTH - 1; i = i + 1) begin
      product = product ^ {WIDTH{whole[i]}} & power;
      power = power << 1 ^ {WIDTH{power[WIDTH-1]}} & REDUCTION;
    end
  end
endmodule
