// One element of snow.vlanes1.v.
module vlanes1_v #(
    parameter FIELD = 0
) (
    input  [31:0] vs2,
    output [31:0] result
);
  s1 #(FIELD) next_r2 (.x(vs2), .result(result));
endmodule
