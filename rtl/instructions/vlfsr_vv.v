// One element group of snow.vlfsr.vv.
module vlfsr_vv (
    input  [127:0] vd,
    input  [127:0] vs2,
    input  [127:0] vs1,
    output [127:0] result
);
  wire [127:0] without_f;
  wire unused = &vs1[95:0];

  vlfsr_v clock (.vd(vd), .vs2(vs2), .result(without_f));
  assign result = without_f ^ {96'b0, vs1[96+:32]};
endmodule
