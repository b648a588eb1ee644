// (a + b) XOR c, which is the FSM's output.
module add_xor (
    input  [31:0] a,
    input  [31:0] b,
    input  [31:0] c,
    output [31:0] result
);
  wire [31:0] sum;
  adder add (.a(a), .b(b), .split(1'b0), .sum(sum));
  assign result = sum ^ c;
endmodule
