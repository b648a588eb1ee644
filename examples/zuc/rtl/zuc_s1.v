// ZUC's S1, an affine map of the inverse modulo x^8 + x^7 + x^3 + x + 1, as a table.
(* keep_hierarchy *)
module zuc_s1 (
    input  [7:0] x,
    output [7:0] result
);
  localparam [63:0] COLUMNS = 64'h77bbddeecb6d3e97;

  function [7:0] times_x(input [7:0] value);
    times_x = value << 1 ^ (value[7] ? 8'h8b : 8'h00);
  endfunction

  // The powers of x^2 + x are all the non-zero bytes, and power 255 - i is the inverse of power i.
  function [2047:0] entries(input [7:0] constant);
    reg [2047:0] powers;
    reg [7:0] power, entry;
    integer i, j;
    begin
      power = 1;
      for (i = 0; i < 256; i = i + 1) begin
        powers[8*i+:8] = power;
        power = times_x(times_x(power) ^ power);
      end
      entries = {256{constant}};
      for (i = 0; i < 255; i = i + 1) begin
        power = powers[8*(255-i)+:8];
        entry = constant;
        for (j = 0; j < 8; j = j + 1) if (power[j]) entry = entry ^ COLUMNS[8*j+:8];
        entries[8*powers[8*i+:8]+:8] = entry;
      end
    end
  endfunction

  byte_table #(entries(8'h55)) box (.x(x), .result(result));
endmodule
