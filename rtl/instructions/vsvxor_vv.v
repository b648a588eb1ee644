// One element group of snow.vsvxor.vv.
module vsvxor_vv (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input          half,
    input  [  1:0] variant,
    output [255:0] result
);
  wire [127:0] r1 = vs2[0+:128], r2 = vs2[128+:128], t1 = vs1[128+:128], sum, z = sum ^ r2;
  wire unused = &{vs1[127:0], variant[0]};

  adder #(.SPLITS(1)) add[3:0] (.a(r1), .b(t1), .split(variant[1]), .sum(sum));
  assign result = vd ^ (half ? {z, 128'b0} : {128'b0, z});
endmodule
