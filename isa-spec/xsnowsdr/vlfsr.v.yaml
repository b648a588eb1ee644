format: 1
mnemonic: snow.vlfsr.v
synopsis: SNOW 3G LFSR feedback v, in keystream mode
encoding: {funct6: 0b000010, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vd: · s0 s1 s2
  vs2: · · s11 ·
result: v s0 s1 s2
longest_path: []
description: |
  Computes the LFSR's next cell, v = α·s0 ⊕ s2 ⊕ α⁻¹·s11. MULα and DIVα are linear, so the whole
  instruction is an XOR network.
example:
  vd: deadbeef 01000002 11111111 70000000
  vs2: deadbeef deadbeef 00000301 deadbeef
  result: 89908ddd 01000002 11111111 70000000
  working: |
    α·s0 is 00000200 ⊕ MULα(01), and MULα(01) is e19fcf13. α⁻¹·s11 is 00000003 ⊕ DIVα(01), and
    DIVα(01) is 180f40cd.
