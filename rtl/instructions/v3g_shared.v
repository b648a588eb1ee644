// One chain of eight clocks for three instructions.
module v3g_shared #(
    parameter FIELD = 0
) (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input  [  2:0] select,  // one-hot: snow.v3gfsm.vv, snow.v3ginit.vv or snow.v3gz.vv
    output [255:0] result
);
  wire is_fsm = select[0], is_init = select[1], is_z = select[2];
  wire [255:0] new_cells, keystream;
  wire [95:0] new_fsm;

  // The FSM reads only s5 to s12.
  wire [255:0] taps = is_fsm ? {vs1[159:0], vs2[255:160]} : {vs2[159:0], vd[255:160]};
  (* keep_hierarchy *)
  eight_clocks #(FIELD) run (
      .cells({vs2[255:160], taps, vd[159:0]}), .fsm(is_fsm ? vs2[95:0] : vs1[95:0]),
      .initialising(is_init), .new_cells(new_cells), .new_fsm(new_fsm), .keystream(keystream)
  );
  assign result = {256{is_fsm}} & {vs1[255:160], 64'b0, new_fsm}
                | {256{is_init}} & new_cells
                | {256{is_z}} & keystream;
endmodule
