// One element group of snow.v3ghash.vv.
module v3ghash_vv (
    input  [127:0] vd,
    input  [127:0] vs2,
    input  [127:0] vs1,
    output [127:0] result
);
  (* keep_hierarchy *) uia2_multiply block[1:0] (.a(vd ^ vs1), .b(vs2), .product(result));
endmodule
