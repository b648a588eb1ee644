format: 1
mnemonic: snow.vlanelfsr.vv
synopsis: LFSR feedback in each lane
encoding: {funct6: 0b001011, funct3: 0b010}
elements: {sew: 32, group: 1}
sources:
  vd: s0
  vs2: s2
  vs1: s11
result: v
longest_path: []
description: |
  Computes each stream's new LFSR cell, v = α·s0 ⊕ s2 ⊕ α⁻¹·s11. It takes the register of s0, which
  is no longer needed.
flow:
  α·s0: {does: "shift, ⊕ MULα", takes: [vd]}
  α⁻¹·s11: {does: "shift, ⊕ DIVα", takes: [vs1]}
  v: {does: XOR, takes: [α·s0, vs2, α⁻¹·s11]}
example:
  vd: "01000002"
  vs2: "70000000"
  vs1: "00000301"
  result: "89908ddd"
  working: |
    As in the example of `snow.vlfsr.v`.
