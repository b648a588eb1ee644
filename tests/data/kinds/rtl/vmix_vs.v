module vmix_vs (
    input  [127:0] vd,
    input  [127:0] vs2,
    output [127:0] result
);
  genvar i;
  for (i = 0; i < 4; i = i + 1) begin : lane
    assign result[32*i+:32] = 3 * vd[32*i+:32] + vs2[96-32*i+:32];
  end
endmodule
