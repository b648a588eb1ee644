// One element group of zuc.vclock.vv.
module vclock_vv (
    input  [255:0] vd,
    input  [255:0] vs2,
    input  [255:0] vs1,
    input          part,
    input  [  1:0] mode,
    output [255:0] result
);
  wire first = mode == 0, initialising = !mode[1];
  wire [511:0] cells = {vs2[255:128], vd[255:128], vs2[127:0], vd[127:0]};
  wire [30:0] s[0:19]  /* verilator split_var */;
  wire [31:0] w[0:4]  /* verilator split_var */;
  wire [31:0] w1[0:4]  /* verilator split_var */;
  wire [31:0] w2[0:4]  /* verilator split_var */;
  wire [127:0] keystream;
  wire [15:0] unused_top_bits;
  wire unused = &{vs1[255:224], vs1[127:0], w[0][0]};

  genvar t;
  for (t = 0; t < 16; t = t + 1) begin : load
    assign {unused_top_bits[t], s[t]} = cells[32*t+:32];
  end

  // At the first clock R1 and R2 are zero, so W, W1 and W2 are X0, X1 and X2.
  wire [95:0] at_first = {s[7][15:0], s[5][30:15], s[11][15:0], s[9][30:15], s[15][30:15], s[14][15:0]};
  assign {w2[0], w1[0], w[0]} = first ? at_first : vs1[223:128];

  for (t = 1; t <= 4; t = t + 1) begin : clock
    zuc_feedback lfsr (
        .cell0(s[t-1]), .cell4(s[t+3]), .cell10(s[t+9]), .cell13(s[t+12]), .cell15(s[t+14]),
        .extra({31{initialising}} & w[t-1][31:1]), .result(s[t+15])
    );
    wire [31:0] x0 = {s[t+15][30:15], s[t+14][15:0]}, x1 = {s[t+11][15:0], s[t+9][30:15]};
    wire [31:0] x2 = {s[t+7][15:0], s[t+5][30:15]}, x3 = {s[t+2][15:0], s[t][30:15]};

    wire [31:0] r1, r2, z = w[t] ^ x3;
    zuc_mix #(2, 10, 18, 24) to_r1 (.x({w1[t-1][15:0], w2[t-1][31:16]}), .result(r1));
    zuc_mix #(8, 14, 22, 30) to_r2 (.x({w2[t-1][15:0], w1[t-1][31:16]}), .result(r2));
    (* keep_hierarchy *) adder to_w (.a(x0 ^ r1), .b(r2), .split(1'b0), .sum(w[t]));
    (* keep_hierarchy *) adder to_w1 (.a(r1), .b(x1), .split(1'b0), .sum(w1[t]));
    assign w2[t] = r2 ^ x2;
    assign keystream[32*(t-1)+:32] = {z[7:0], z[15:8], z[23:16], z[31:24]};
  end

  wire [127:0] moved = {1'b0, s[11], 1'b0, s[10], 1'b0, s[9], 1'b0, s[8]};
  wire [127:0] fresh = {1'b0, s[19], 1'b0, s[18], 1'b0, s[17], 1'b0, s[16]};
  assign result = part ? {32'b0, w2[4], w1[4], w[4], keystream} : {fresh, moved};
endmodule
