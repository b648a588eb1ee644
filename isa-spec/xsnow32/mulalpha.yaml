format: 1
mnemonic: snow.mulalpha
synopsis: Multiply by α, and an XOR
encoding: {funct7: 0b0001000, funct3: 0b111}
sources:
  rs1: s0
  rs2: s2
result: α·s0 ⊕ s2
longest_path: []
description: |
  Shifts `rs1` left by a byte, and adds MULα of the byte that left, and `rs2`.
example:
  rs1: "01000002"
  rs2: "70000000"
  result: "919fcd13"
  working: |
    MULα(01) is e19fcf13, and the shift leaves 00000200.
