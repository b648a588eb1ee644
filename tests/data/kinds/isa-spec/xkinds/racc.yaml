format: 1
mnemonic: acme.racc
synopsis: rd − (rs1 << shamt)
encoding: {funct7: 0b0000010, funct3: 0b100}
sources:
  rd: any value
  rs1: any value
immediates: [shamt]
result: rd − (rs1 << shamt)
longest_path: [add]
description: Computes rd − (rs1 << shamt).
example:
  rd: "00000010"
  rs1: "00000003"
  immediates: {shamt: 2}
  result: "00000004"
  working: On paper.
