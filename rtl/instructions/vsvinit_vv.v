// One element group of snow.vsvinit.vv.
module vsvinit_vv (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input  [  1:0] variant,
    output [255:0] result
);
  wire [255:0] fresh;

  vsvlfsr_vv lfsr (.vs2(vd), .vs1(vs1), .variant(variant), .result(fresh));
  vsvxor_vv keystream (.vd(fresh), .vs2(vs2), .vs1(vs1), .half(1'b0), .variant(variant), .result(result));
endmodule
