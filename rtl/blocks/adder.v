// A Kogge-Stone parallel-prefix adder. If it SPLITS, `split` makes it two of half the width.
module adder #(
    parameter WIDTH  = 32,
    parameter SPLITS = 0
) (
    input  [WIDTH-1:0] a,
    input  [WIDTH-1:0] b,
    input              split,
    output [WIDTH-1:0] sum
);
  wire [WIDTH-1:0] cut = {{WIDTH / 2{1'b0}}, SPLITS != 0 && split, {WIDTH / 2 - 1{1'b0}}};
  reg [WIDTH-1:0] carries, passes;
  integer span;

  always @* begin
    carries = a & b & ~cut;
    passes  = (a | b) & ~cut;
    for (span = 1; span < WIDTH; span = 2 * span) begin
      carries = carries | passes & carries << span;
      passes  = passes & passes << span;
    end
  end

  assign sum = a ^ b ^ carries << 1;
endmodule
