`include "constants.vh"

// The Dickson polynomial x^7 + x^5 + x in SQ's field, as x (1 + x^2 + x^3)^2.
module dickson7 (
    input  [7:0] x,
    output [7:0] result
);
  wire [7:0] square, cube, factor;
  linear_map #(8, `SQ_SQUARE) first (.x(x), .result(square));
  field_multiply #(8, `SQ_REDUCTION) raise (.a(x), .b(square), .product(cube));
  linear_map #(8, `SQ_SQUARE) second (.x(8'd1 ^ square ^ cube), .result(factor));
  field_multiply #(8, `SQ_REDUCTION) finish (.a(x), .b(factor), .product(result));
endmodule
