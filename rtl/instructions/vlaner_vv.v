// One element of snow.vlaner.vv.
module vlaner_vv (
    input  [31:0] vd,
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  wire [31:0] r3;

  s2 earlier (.x(vd), .result(r3));
  (* keep_hierarchy *) adder next_r1 (.a(vs2), .b(r3 ^ vs1), .split(1'b0), .sum(result));
endmodule
