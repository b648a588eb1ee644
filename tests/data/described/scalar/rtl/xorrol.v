// acme.xorrol. Each source and each immediate is a port of its name.
module xorrol (
    input  [31:0] rs1,
    input  [31:0] rs2,
    input  [ 4:0] amount,
    output [31:0] result
);
  wire [63:0] twice = {2{rs1 ^ rs2}};
  assign result = twice[{1'b1, ~amount}-:32];
endmodule
