// Eight clocks of SNOW 3G. An instruction that ignores an output loses its logic in synthesis.
module eight_clocks #(
    parameter FIELD = 0
) (
    input  [511:0] cells,         // s0 to s15
    input  [ 95:0] fsm,           // R1, R2 and R3
    input          initialising,  // F joins the feedback
    output [255:0] new_cells,
    output [ 95:0] new_fsm,
    output [255:0] keystream      // of clocks 1 to 8, in message order
);
  wire [31:0] s[0:23]  /* verilator split_var */;
  wire [31:0] r1[0:8]  /* verilator split_var */;
  wire [31:0] r2[0:8]  /* verilator split_var */;
  wire [31:0] r3[0:8]  /* verilator split_var */;
  wire [31:0] f[0:8]  /* verilator split_var */;
  assign {r3[0], r2[0], r1[0]} = fsm;
  assign new_fsm = {r3[8], r2[8], r1[8]};

  genvar t;
  for (t = 0; t < 16; t = t + 1) begin : load
    assign s[t] = cells[32*t+:32];
  end
  for (t = 0; t <= 8; t = t + 1) begin : emit
    (* keep_hierarchy *) add_xor word (.a(s[t+15]), .b(r1[t]), .c(r2[t]), .result(f[t]));
  end
  for (t = 0; t < 8; t = t + 1) begin : clock
    (* keep_hierarchy *) adder add (.a(r2[t]), .b(r3[t] ^ s[t+5]), .split(1'b0), .sum(r1[t+1]));
    s1 #(FIELD) first (.x(r1[t]), .result(r2[t+1]));
    s2 second (.x(r2[t]), .result(r3[t+1]));

    wire [31:0] v, z = f[t+1] ^ s[t+1];
    feedback lfsr (.s0(s[t]), .s2(s[t+2]), .s11(s[t+11]), .result(v));
    assign s[t+16] = v ^ {32{initialising}} & f[t];
    assign new_cells[32*t+:32] = s[t+16];
    assign keystream[32*t+:32] = {z[7:0], z[15:8], z[23:16], z[31:24]};
  end
endmodule
