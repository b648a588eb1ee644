`include "constants.vh"

// The AES S-box, as a table or as an inversion in GF(16)[y] / (y^2 + y + lambda).
(* keep_hierarchy *)
module sbox_aes #(
    parameter FIELD = 0
) (
    input  [7:0] x,
    output [7:0] result
);
  if (FIELD == 0) begin : lookup
    byte_table #(`AES_BOX) box (.x(x), .result(result));
  end else begin : tower
    localparam [63:0] INVERSES = `GF16_INVERSES;
    wire [3:0] high, low, squares, both, new_high, new_low;
    wire [7:0] mapped;

    // The inverse of (high y + low) is (high y + high + low) / (lambda high^2 + high low + low^2).
    linear_map #(8, `TO_TOWER) enter (.x(x), .result({high, low}));
    linear_map #(4, `TOWER_SQUARES) square (.x(x), .result(squares));
    field_multiply #(4, `GF16_REDUCTION) mix (.a(high), .b(low), .product(both));
    wire [3:0] norm = squares ^ both, scale = INVERSES[4*norm+:4];
    field_multiply #(4, `GF16_REDUCTION) upper (.a(high), .b(scale), .product(new_high));
    field_multiply #(4, `GF16_REDUCTION) lower (.a(high ^ low), .b(scale), .product(new_low));
    linear_map #(8, `FROM_TOWER_TO_AES_BOX) leave (.x({new_high, new_low}), .result(mapped));
    assign result = mapped ^ `AES_BOX_OF_ZERO;
  end
endmodule
