// One element group of snow.vshuffle.v.
module vshuffle_v (
    input  [127:0] vs2,
    output [127:0] result
);
  assign result = {vs2[95:0], vs2[127:96]};
endmodule
