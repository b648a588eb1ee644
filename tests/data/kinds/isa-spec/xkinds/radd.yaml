format: 1
mnemonic: acme.radd
synopsis: rs1 + 2 × rs2
encoding: {funct7: 0b0000001, funct3: 0b100}
sources:
  rs1: any value
  rs2: any value
result: rs1 + 2 × rs2
longest_path: [add]
description: Computes rs1 + 2 × rs2.
example:
  rs1: "00000001 7fffffff"
  rs2: "00000003 00000001"
  result: "00000007 80000001"
  working: On paper.
