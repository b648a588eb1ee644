// One element group of snow.v3gfsm.vv.
module v3gfsm_vv #(
    parameter FIELD = 0
) (
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  wire [255:0] unused_cells, unused_keystream;
  wire unused = &vs2[159:96];

  eight_clocks #(FIELD) run (
      .cells({vs1, vs2[255:160], 160'b0}), .fsm(vs2[95:0]), .initialising(1'b0),
      .new_cells(unused_cells), .new_fsm(result[95:0]), .keystream(unused_keystream)
  );
  assign result[255:96] = {vs1[255:160], 64'b0};
endmodule
