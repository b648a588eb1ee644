format: 1
mnemonic: snow.divalpha
synopsis: Divide by α, and an XOR
encoding: {funct7: 0b0001010, funct3: 0b111}
sources:
  rs1: s11
  rs2: α·s0 ⊕ s2
result: the new cell
longest_path: []
description: |
  The second half of the LFSR's feedback. Dividing by α shifts `rs1` right by a byte, and XORs in a
  word, DIVα, that the lost byte chooses. XORing in `rs2`, from `snow.mulalpha`, completes the new
  cell.
flow:
  α⁻¹·s11: {does: "shift right, ⊕ DIVα(low byte)", takes: [rs1]}
  sum: {does: XOR, takes: [α⁻¹·s11, rs2]}
example:
  rs1: "00000301"
  rs2: "919fcd13"
  result: "89908ddd"
  working: |
    DIVα(01) is 180f40cd, and the shift leaves 00000003.
