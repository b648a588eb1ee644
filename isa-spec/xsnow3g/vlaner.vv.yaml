format: 1
mnemonic: snow.vlaner.vv
synopsis: The next R1 in each lane
encoding: {funct6: 0b001001, funct3: 0b010}
elements: {sew: 32, group: 1}
sources:
  vd: the earlier R2
  vs2: R2
  vs1: s5
result: the next R1
longest_path: [sbox, add]
description: |
  Computes each stream's next R1, which is R2 + (R3 ⊕ s5). R3 is always S2 of the R2 of one clock
  earlier, so it is made here and never stored.
flow:
  R3: {does: S2, takes: [vd]}
  mixed: {does: XOR, takes: [R3, vs1]}
  sum: {does: add, takes: [mixed, vs2]}
example:
  vd: "00000100"
  vs2: "00000001"
  vs1: "24242720"
  result: "00000007"
  working: |
    S2(00000100) is 24242726, so the sum is 1 + 6.
