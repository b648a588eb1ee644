// An AES round without its key: ShiftRows, and then S1 on each column.
module aes_mix #(
    parameter FIELD = 0
) (
    input  [127:0] state,
    output [127:0] result
);
  wire [127:0] shifted;
  genvar i;
  for (i = 0; i < 16; i = i + 1) begin : shift
    assign shifted[8*i+:8] = state[8*(5*i%16)+:8];
  end
  s1 #(FIELD) column[3:0] (.x(shifted), .result(result));
endmodule
