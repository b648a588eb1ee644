// The paper's yardstick: a signed 16 x 16 multiply, added to 40 bits.
// It has radix-4 Booth rows, a carry-save tree and a prefix adder.
module mac (
    input  [15:0] a,
    input  [15:0] b,
    input  [39:0] accumulator,
    output [39:0] result
);
  // Each row's sign is inverted instead of extended, which adds this much.
  localparam [39:0] BIAS = 40'h55550000;

  wire [16:0] digits = {b, 1'b0};
  reg [40*10-1:0] rows;
  reg [39:0] x, y, z;
  reg [16:0] multiple;
  reg [2:0] digit;
  integer i, count;

  always @* begin
    rows[40*8+:80] = {accumulator, -BIAS};
    for (i = 0; i < 8; i = i + 1) begin
      digit = digits[2*i+:3];
      multiple = {17{digit[0] ^ digit[1]}} & {a[15], a}
               | {17{digit == 3'b011 || digit == 3'b100}} & {a, 1'b0};
      multiple = multiple ^ {17{digit[2]}};
      rows[40*i+:40] = {23'b0, ~multiple[16], multiple[15:0]} << 2 * i;
      rows[40*8+2*i] = digit[2];  // completes the negation
    end
    // Each level turns three rows into two, and moves up those left over.
    for (count = 10; count > 2; count = count - count / 3) begin
      for (i = 0; i < count / 3; i = i + 1) begin
        {z, y, x} = rows[120*i+:120];
        rows[80*i+:80] = {(x & y | (x | y) & z) << 1, x ^ y ^ z};
      end
      for (i = count - count % 3; i < count; i = i + 1) rows[40*(i-count/3)+:40] = rows[40*i+:40];
    end
  end

  adder #(40) add (.a(rows[0+:40]), .b(rows[40+:40]), .split(1'b0), .sum(result));
endmodule
