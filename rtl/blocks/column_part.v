// What the byte in one row adds to a column that mix_column mixes.
module column_part #(
    parameter [7:0] REDUCTION = 0
) (
    input  [ 7:0] x,
    input  [ 1:0] row,
    output [31:0] result
);
  wire [ 7:0] doubled = x << 1 ^ {8{x[7]}} & REDUCTION;
  wire [31:0] lowest = {doubled ^ x, x, x, doubled};
  wire [31:0] odd = row[0] ? {lowest[23:0], lowest[31:24]} : lowest;
  assign result = row[1] ? {odd[15:0], odd[31:16]} : odd;
endmodule
