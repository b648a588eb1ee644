// ZUC's S0: three Feistel rounds on the nibbles, and a rotation.
(* keep_hierarchy *)
module zuc_s0 (
    input  [7:0] x,
    output [7:0] result
);
  localparam [63:0] P1 = 64'h9357c040a2ffe0f9, P2 = 64'h293fae1b4c0756d8, P3 = 64'hdc905d33fad06a62;
  wire [3:0] middle = x[7:4] ^ P1[{x[3:0], 2'b0}+:4];
  wire [3:0] low = x[3:0] ^ P2[{middle, 2'b0}+:4];
  wire [3:0] high = middle ^ P3[{low, 2'b0}+:4];
  assign result = {low[2:0], high, low[3]};
endmodule
