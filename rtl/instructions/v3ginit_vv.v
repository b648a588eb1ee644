// One element group of snow.v3ginit.vv.
module v3ginit_vv #(
    parameter FIELD = 0
) (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  wire [255:0] unused_keystream;
  wire [95:0] unused_fsm;
  wire unused = &vs1[255:96];

  eight_clocks #(FIELD) run (
      .cells({vs2, vd}), .fsm(vs1[95:0]), .initialising(1'b1),
      .new_cells(result), .new_fsm(unused_fsm), .keystream(unused_keystream)
  );
endmodule
