format: 1
mnemonic: acme.rrol
synopsis: rs1 ⊕ rs2, rotated left
encoding: {funct7: 0b0100000, funct3: 0b101}
sources:
  rs1: any value
  rs2: any value
immediates: [amount]
result: rs1 ⊕ rs2, rotated left
longest_path: [add]
description: Computes rs1 ⊕ rs2, rotated left.
example:
  rs1: "80000001"
  rs2: "00000002"
  immediates: {amount: 4}
  result: "00000038"
  working: On paper.
