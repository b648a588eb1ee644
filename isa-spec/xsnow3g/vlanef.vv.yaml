format: 1
mnemonic: snow.vlanef.vv
synopsis: F in each lane
encoding: {funct6: 0b001010, funct3: 0b010}
elements: {sew: 32, group: 1}
sources:
  vd: R1
  vs2: s15
  vs1: R2
result: F
longest_path: [add]
description: |
  Each lane holds a different stream. This computes the FSM's output, F = (s15 + R1) ⊕ R2, for all
  of them.
flow:
  sum: {does: s15 + R1, takes: [vd, vs2]}
  F: {does: XOR, takes: [sum, vs1]}
example:
  vd: "00000001"
  vs2: "000000ff"
  vs1: "00000101"
  result: "00000001"
  working: |
    The sum is 100.
