// SNOW 3G's new cell: alpha s0 + s2 + s11 / alpha.
module feedback (
    input  [31:0] s0,
    input  [31:0] s2,
    input  [31:0] s11,
    output [31:0] result
);
  wire [31:0] multiplied, divided;
  mul_alpha multiply (.x(s0[31:24]), .result(multiplied));
  div_alpha divide (.x(s11[7:0]), .result(divided));
  assign result = (s0 << 8 ^ s2 ^ s11 >> 8) ^ (multiplied ^ divided);
endmodule
