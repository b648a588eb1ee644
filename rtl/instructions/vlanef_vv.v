// One element of snow.vlanef.vv.
module vlanef_vv (
    input  [31:0] vd,
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  add_xor f (.a(vd), .b(vs2), .c(vs1), .result(result));
endmodule
