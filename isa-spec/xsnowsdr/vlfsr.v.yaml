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
  Computes the LFSR's new cell, v = α·s0 ⊕ s2 ⊕ α⁻¹·s11. Multiplying or dividing by α is a shift by
  a byte, and an XOR with a word, MULα or DIVα, that the lost byte chooses. Each bit of those words
  is an XOR of that byte's bits, so the instruction needs no table.
flow:
  kept: {does: s0 s1 s2, takes: [vd]}
  α·s0 ⊕ s2: {does: "shift, ⊕ MULα, ⊕ s2", takes: [vd]}
  α⁻¹·s11: {does: "shift, ⊕ DIVα", takes: [vs2]}
  v: {does: XOR, takes: [α·s0 ⊕ s2, α⁻¹·s11]}
example:
  vd: deadbeef 01000002 11111111 70000000
  vs2: deadbeef deadbeef 00000301 deadbeef
  result: 89908ddd 01000002 11111111 70000000
  working: |
    α·s0 is 00000200 ⊕ MULα(01), and MULα(01) is e19fcf13. α⁻¹·s11 is 00000003 ⊕ DIVα(01), and
    DIVα(01) is 180f40cd.
