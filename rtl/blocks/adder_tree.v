// The sum of several terms: carry-save adders turn them into two, for a parallel-prefix adder.
module adder_tree #(
    parameter WIDTH = 32,
    parameter TERMS = 2
) (
    input  [WIDTH*TERMS-1:0] terms,
    output [      WIDTH-1:0] sum
);
  // Each carry-save adder takes the three oldest rows, and makes two new ones.
  localparam ROWS = 3 * TERMS - 4;
  wire [WIDTH-1:0] row[0:ROWS-1]  /* verilator split_var */;
  genvar i;
  for (i = 0; i < TERMS; i = i + 1) begin : term
    assign row[i] = terms[WIDTH*(TERMS-1-i)+:WIDTH];
  end
  for (i = 0; i < TERMS - 2; i = i + 1) begin : save
    wire [WIDTH-1:0] differ = row[3*i] ^ row[3*i+1];
    assign row[TERMS+2*i]   = differ ^ row[3*i+2];
    assign row[TERMS+2*i+1] = (row[3*i] & row[3*i+1] | differ & row[3*i+2]) << 1;
  end

  localparam SPARE = 4 - WIDTH % 2;  // the adder's width is even, and at least 4
  wire [SPARE-1:0] unused;
  adder #(WIDTH + SPARE) add (
      .a({{SPARE{1'b0}}, row[ROWS-2]}), .b({{SPARE{1'b0}}, row[ROWS-1]}), .split(1'b0), .sum({unused, sum})
  );
endmodule
