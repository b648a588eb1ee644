// One element of snow.vclmul16.vv.
module vclmul16_vv (
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  wire unused = &{vs2[31:16], vs1[31:16]};

  clmul multiply (.a(vs2[15:0]), .b(vs1[15:0]), .product(result[30:0]));
  assign result[31] = 1'b0;
endmodule
