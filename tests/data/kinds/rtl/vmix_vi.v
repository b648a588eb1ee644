module vmix_vi (
    input  [31:0] vs2,
    input  [4:0] simm5,
    output [31:0] result
);
  assign result = 3 * vs2 + {{27{simm5[4]}}, simm5};
endmodule
