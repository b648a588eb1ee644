module vkey_vs (
    input  [255:0] vs2,
    input  [255:0] vs1,
    output [255:0] result
);
  genvar i;
  for (i = 0; i < 4; i = i + 1) begin : lane
    assign result[64*i+:64] = vs1[64*i+:64] - vs2[64*i+:64];
  end
endmodule
