module racc (
    input  [31:0] rd,
    input  [31:0] rs1,
    input  [4:0] shamt,
    output [31:0] result
);
  assign result = rd - (rs1 << shamt);
endmodule
