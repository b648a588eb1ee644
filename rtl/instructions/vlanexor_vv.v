// One element of snow.vlanexor.vv.
module vlanexor_vv (
    input  [31:0] vd,
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  wire [31:0] z = vs2 ^ vs1;

  assign result = vd ^ {z[7:0], z[15:8], z[23:16], z[31:24]};
endmodule
