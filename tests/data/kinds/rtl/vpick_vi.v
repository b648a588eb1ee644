module vpick_vi (
    input  [255:0] vs2,
    input  [4:0] uimm5,
    output [255:0] result
);
  genvar i;
  for (i = 0; i < 32; i = i + 1) begin : lane
    assign result[8*i+:8] = vs2[{i[4:0]^uimm5, 3'b0}+:8];
  end
endmodule
