// RV32's clmul and clmulh.
module clmul32 (
    input  [31:0] a,
    input  [31:0] b,
    output [62:0] product
);
  clmul #(32) multiply (.a(a), .b(b), .product(product));
endmodule
