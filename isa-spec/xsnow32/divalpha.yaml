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
  Shifts `rs1` right by a byte, and adds DIVα of the byte that left, and `rs2`.
example:
  rs1: "00000301"
  rs2: "919fcd13"
  result: "89908ddd"
  working: |
    DIVα(01) is 180f40cd, and the shift leaves 00000003.
