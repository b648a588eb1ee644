format: 1
mnemonic: acme.rwide
synopsis: rs1 × rs2 + 1
encoding: {funct7: 0b0000011, funct3: 0b100}
width: 64
sources:
  rs1: any value
  rs2: any value
result: rs1 × rs2 + 1
longest_path: [add, 2]
description: Computes rs1 × rs2 + 1.
example:
  rs1: "0000000100000002"
  rs2: "0000000000000003"
  result: "0000000300000007"
  working: On paper.
