format: 1
mnemonic: snow.vlfsr.vv
synopsis: SNOW 3G LFSR feedback v with F, during initialisation
encoding: {funct6: 0b000011, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vd: · s0 s1 s2
  vs2: · · s11 ·
  vs1: · · · F
result: v s0 s1 s2
longest_path: []
description: |
  As `snow.vlfsr.v`, but while the cipher stirs its key the FSM's output is XORed in too: v = α·s0 ⊕
  s2 ⊕ α⁻¹·s11 ⊕ F. F is in the lane where `snow.vshuffle.v` leaves it.
flow:
  kept: {does: s0 s1 s2, takes: [vd]}
  α·s0 ⊕ s2: {does: "shift, ⊕ MULα, ⊕ s2", takes: [vd]}
  α⁻¹·s11: {does: "shift, ⊕ DIVα", takes: [vs2]}
  v: {does: XOR, takes: [α·s0 ⊕ s2, α⁻¹·s11, vs1]}
example:
  vd: deadbeef 01000002 11111111 70000000
  vs2: deadbeef deadbeef 00000301 deadbeef
  vs1: deadbeef deadbeef deadbeef 0000ffff
  result: 89907222 01000002 11111111 70000000
  working: The example of `snow.vlfsr.v` gives 89908ddd, and F inverts its low half.
