// A middle round of AES encryption, as Zvkned's vaesem. Its delay is one step of the latency rule.
module aes_round #(
    parameter FIELD = 0
) (
    input  [127:0] state,
    input  [127:0] key,
    output [127:0] result
);
  wire [127:0] mixed;
  aes_mix #(FIELD) round (.state(state), .result(mixed));
  assign result = mixed ^ key;
endmodule
