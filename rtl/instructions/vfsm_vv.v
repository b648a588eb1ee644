// One element group of snow.vfsm.vv.
module vfsm_vv #(
    parameter FIELD = 0
) (
    input  [127:0] vd,
    input  [127:0] vs2,
    input  [127:0] vs1,
    output [127:0] result
);
  wire [31:0] r1 = vd[0+:32], r2 = vd[32+:32], r3 = vd[64+:32];
  wire [31:0] s15 = vs2[64+:32], s5 = vs1[96+:32];
  wire unused = &{vd[127:96], vs2[127:96], vs2[63:0], vs1[95:0]};

  s1 #(FIELD) first (.x(r1), .result(result[0+:32]));
  s2 second (.x(r2), .result(result[32+:32]));

  // The adders have time to spare. Loading R1 and R2 directly would take the S-boxes past one step.
  wire [31:0] not_r1, not_r2;
  invert isolate[1:0] (.x({r2, r1}), .result({not_r2, not_r1}));
  (* keep_hierarchy *) add_xor f (.a(s15), .b(~not_r1), .c(~not_r2), .result(result[64+:32]));
  (* keep_hierarchy *) adder r (.a(~not_r2), .b(r3 ^ s5), .split(1'b0), .sum(result[96+:32]));
endmodule
