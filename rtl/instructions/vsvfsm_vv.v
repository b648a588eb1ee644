// One element group of snow.vsvfsm.vv.
module vsvfsm_vv #(
    parameter FIELD = 0
) (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input  [  1:0] variant,
    output [255:0] result
);
  wire [127:0] r1 = vs2[0+:128], r2 = vs2[128+:128], t2 = vs1[0+:128], r3, sum;
  wire unused = &{vd[127:0], vs1[255:128], variant[0]};

  aes_mix #(FIELD) earlier (.state(vd[128+:128]), .result(r3));
  (* keep_hierarchy *)
  adder #(.SPLITS(1)) add[3:0] (.a(r2), .b(r3 ^ t2), .split(variant[1]), .sum(sum));
  vsigma_v sigma (.vs2(sum), .result(result[0+:128]));
  aes_mix #(FIELD) next (.state(r1), .result(result[128+:128]));
endmodule
