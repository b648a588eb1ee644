// One element of acme.vspeck.vv. It may use the blocks in snowrv's own rtl/, such as this adder.
module vspeck_vv (
    input  [31:0] vd,
    input  [31:0] vs2,
    input  [31:0] vs1,
    output [31:0] result
);
  add_xor half_round (.a({vd[7:0], vd[31:8]}), .b(vs2), .c(vs1), .result(result));
endmodule
