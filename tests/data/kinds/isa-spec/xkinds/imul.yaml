format: 1
mnemonic: acme.imul
synopsis: rs1 × imm12
encoding: {funct3: 0b001}
sources:
  rs1: any value
immediates: [imm12]
result: rs1 × imm12
longest_path: [add, 2]
description: Computes rs1 × imm12.
example:
  rs1: "00000002"
  immediates: {imm12: -3}
  result: "fffffffa"
  working: On paper.
