// One element of snow.vlanelfsr.vv.
module vlanelfsr_vv (
    input  [31:0] vd,
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  feedback v (.s0(vd), .s2(vs2), .s11(vs1), .result(result));
endmodule
