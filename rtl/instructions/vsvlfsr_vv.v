// One element group of snow.vsvlfsr.vv.
module vsvlfsr_vv (
    input  [255:0] vs2,
    input  [255:0] vs1,
    input  [  1:0] variant,
    output [255:0] result
);
  wire [255:0] a = {vs1[0+:128], vs2[0+:128]}, b = {vs1[128+:128], vs2[128+:128]};

  snowv_feedback #(1, 16'h990F, 7, 16'h4A6D) lfsr_a (
      .cells(a), .other(b[127:0]), .later(|variant), .result(result[0+:128])
  );
  snowv_feedback #(3, 16'hC963, 8, 16'hCC87) lfsr_b (
      .cells(b), .other(a[127:0]), .later(|variant), .result(result[128+:128])
  );
endmodule
