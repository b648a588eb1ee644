// A table of 256 bytes, as a matrix: one nibble selects a column, and the other a row.
module byte_table #(
    parameter [2047:0] ENTRIES = 0
) (
    input      [7:0] x,
    output reg [7:0] result
);
  reg [127:0] line;
  integer row;

  always @* begin
    result = 0;
    for (row = 0; row < 16; row = row + 1) begin
      line   = ENTRIES[128*row+:128];
      result = result | {8{x[7:4] == row[3:0]}} & line[{x[3:0], 3'b0}+:8];
    end
  end
endmodule
