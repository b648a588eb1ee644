// One element group of snow.v3glfsr.vv.
module v3glfsr_vv (
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  wire [255:0] unused_keystream;
  wire [95:0] unused_fsm;

  eight_clocks run (
      .cells({vs1, vs2}), .fsm(96'b0), .initialising(1'b0),
      .new_cells(result), .new_fsm(unused_fsm), .keystream(unused_keystream)
  );
endmodule
