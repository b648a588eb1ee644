// One element group of snow.vsigma.v.
module vsigma_v (
    input  [127:0] vs2,
    output [127:0] result
);
  genvar i;
  for (i = 0; i < 16; i = i + 1) begin : transpose
    assign result[8*i+:8] = vs2[8*(i%4*4+i/4)+:8];
  end
endmodule
