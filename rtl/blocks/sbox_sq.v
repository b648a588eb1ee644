`include "constants.vh"

// SNOW 3G's second S-box, as a table or as its polynomial of degree 49, which is dickson7 twice.
(* keep_hierarchy *)
module sbox_sq #(
    parameter FIELD = 0
) (
    input  [7:0] x,
    output [7:0] result
);
  if (FIELD == 0) begin : lookup
    byte_table #(`SQ_BOX) box (.x(x), .result(result));
  end else begin : polynomial
    wire [7:0] once, twice;
    dickson7 inner (.x(x), .result(once));
    dickson7 outer (.x(once), .result(twice));
    assign result = twice ^ `SQ_BOX_OF_ZERO;
  end
endmodule
