// What the byte in one row adds to a column that mix_column mixes.
module column_part #(
    parameter [7:0] REDUCTION = 0
) (
    input  [ 7:0] x,
    input  [ 1:0] row,
    output [31:0] result
);
  // Its own row gets it doubled, the row before gets it tripled, and the others get it as it is.
  wire [7:0] doubled = x << 1 ^ {8{x[7]}} & REDUCTION;
  genvar i;
  for (i = 0; i < 4; i = i + 1) begin : each
    localparam [1:0] ROW = i;
    wire own = row == ROW, previous = row == ROW + 2'd1;
    assign result[8*i+:8] = {8{!own}} & x ^ {8{own || previous}} & doubled;
  end
endmodule
