module vwide_vx (
    input  [127:0] vd,
    input  [127:0] vs2,
    input  [63:0] rs1,
    output [127:0] result
);
  genvar i;
  for (i = 0; i < 2; i = i + 1) begin : lane
    assign result[64*i+:64] = vd[64*i+:64] + vs2[64-64*i+:64] + rs1;
  end
endmodule
