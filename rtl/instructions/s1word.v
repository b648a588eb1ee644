// snow.s1word.
module s1word (
    input  [31:0] rs1,
    output [31:0] result
);
  s1 layer (.x(rs1), .result(result));
endmodule
