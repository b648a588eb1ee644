// One element group of snow.v3gz.vv.
module v3gz_vv #(
    parameter FIELD = 0
) (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  wire [255:0] unused_cells;
  wire [95:0] unused_fsm;
  wire unused = &vs1[255:96];

  eight_clocks #(FIELD) run (
      .cells({vs2, vd}), .fsm(vs1[95:0]), .initialising(1'b0),
      .new_cells(unused_cells), .new_fsm(unused_fsm), .keystream(result)
  );
endmodule
