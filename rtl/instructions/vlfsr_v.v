// One element group of snow.vlfsr.v.
module vlfsr_v (
    input  [127:0] vd,
    input  [127:0] vs2,
    output [127:0] result
);
  wire unused = &{vd[31:0], vs2[127:96], vs2[63:0]};

  feedback v (.s0(vd[32+:32]), .s2(vd[96+:32]), .s11(vs2[64+:32]), .result(result[0+:32]));
  assign result[127:32] = vd[127:32];
endmodule
