`include "constants.vh"

// DIValpha. The standard's table is linear in its index, so a few XORs replace it.
module div_alpha (
    input  [ 7:0] x,
    output [31:0] result
);
  linear_map #(32, `DIV_ALPHA) map (.x(x), .result(result));
endmodule
