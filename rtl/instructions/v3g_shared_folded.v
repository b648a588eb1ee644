// v3g_shared as an engine that does one clock in each cycle. The last cycle adds the eighth word of
// keystream.
(* cycles = 9 *)
module v3g_shared_folded (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input  [  2:0] select,     // one-hot: snow.v3gfsm.vv, snow.v3ginit.vv or snow.v3gz.vv
    input          start,
    input  [898:0] state,
    output [255:0] result,
    output [898:0] next_state
);
  wire [511:0] cells;  // s0 to s15
  wire [223:0] earlier;  // the latest seven words of keystream
  wire [31:0] r1, r2, r3;
  wire [31:0] r1_copy, r2_copy;  // for the S-boxes, which miss the clock if they share registers
  wire is_fsm, is_init, is_z;
  assign {r2_copy, r1_copy, is_z, is_init, is_fsm, earlier, r3, r2, r1, cells} = state;

  wire [31:0] f, v, next_r1, next_r2, next_r3;
  (* keep_hierarchy *) add_xor word (.a(cells[511:480]), .b(r1), .c(r2), .result(f));
  (* keep_hierarchy *) adder add (.a(r2), .b(r3 ^ cells[191:160]), .split(1'b0), .sum(next_r1));
  s1 first (.x(r1_copy), .result(next_r2));
  s2 second (.x(r2_copy), .result(next_r3));
  feedback lfsr (.s0(cells[31:0]), .s2(cells[95:64]), .s11(cells[383:352]), .result(v));

  wire [31:0] z = f ^ cells[31:0];
  wire [255:0] keystream = {z[7:0], z[15:8], z[23:16], z[31:24], earlier};
  wire [607:0] clocked = {next_r3, next_r2, next_r1, v ^ {32{is_init}} & f, cells[511:32]};

  // snow.v3gfsm.vv has no cells below s5, and so ignores what these get.
  wire [607:0] loaded =
      select[0] ? {vs2[95:0], vs1, vs2[255:160], vd[159:0]} : {vs1[95:0], vs2, vd};
  wire [607:0] next = start ? loaded : clocked;
  wire [2:0] next_select = start ? select : {is_z, is_init, is_fsm};
  assign next_state = {next[575:512], next_select, keystream[255:32], next};
  assign result = {256{is_fsm}} & {cells[255:160], 64'b0, r3, r2, r1}
                | {256{is_init}} & cells[511:256]
                | {256{is_z}} & keystream;
endmodule
