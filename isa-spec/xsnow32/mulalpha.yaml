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
  The first half of the LFSR's feedback. Multiplying by α shifts `rs1` left by a byte, and XORs in a
  word, MULα, that the lost byte chooses. Then it XORs in `rs2`.
flow:
  α·s0: {does: "shift left, ⊕ MULα(high byte)", takes: [rs1]}
  sum: {does: XOR, takes: [α·s0, rs2]}
example:
  rs1: "01000002"
  rs2: "70000000"
  result: "919fcd13"
  working: |
    MULα(01) is e19fcf13, and the shift leaves 00000200.
