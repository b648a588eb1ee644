// The LFSR's next cell. Modulo 2^31 - 1 a doubling is a rotation, and a carry out comes back in.
(* keep_hierarchy *)
module zuc_feedback (
    input  [30:0] cell0, cell4, cell10, cell13, cell15,
    input  [30:0] extra,  // from the FSM, during initialisation
    output [30:0] result
);
  function [30:0] rotated(input [30:0] value, input integer bits);
    rotated = value << bits | value >> 31 - bits;
  endfunction

  // A carry-save adder: two numbers with the same sum as these three.
  function [61:0] compress(input [61:0] pair, input [30:0] late);
    reg [30:0] differ;
    begin
      differ   = pair[61:31] ^ pair[30:0];
      compress = {differ ^ late, rotated(pair[61:31] & pair[30:0] | differ & late, 1)};
    end
  endfunction

  // The terms join in the order in which they are ready.
  wire [61:0] three = compress({cell0, rotated(cell0, 8)}, rotated(cell4, 20));
  wire [61:0] five = compress(compress(three, rotated(cell10, 21)), rotated(cell13, 17));
  wire [30:0] a, b;
  assign {a, b} = compress(compress(five, rotated(cell15, 15)), extra);

  // A parallel-prefix adder whose prefixes wrap around.
  reg [30:0] carries, passes;
  integer span;
  always @* begin
    carries = a & b;
    passes  = a | b;
    for (span = 1; span < 31; span = 2 * span) begin
      carries = carries | passes & rotated(carries, span);
      passes  = passes & rotated(passes, span);
    end
  end
  assign result = a ^ b ^ rotated(carries, 1);
endmodule
