format: 1
mnemonic: snow.vsvlfsr.vv
synopsis: Eight clocks of both SNOW-V LFSRs
encoding: {funct6: 0b000100, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vs2: a0..a7, b0..b7
  vs1: a8..a15, b8..b15
immediates: [variant]
result: a16..a23, b16..b23
longest_path: []
description: |
  SNOW-V has two LFSRs, a and b, of sixteen 16-bit cells, and each feeds the other. This computes
  the next eight cells of both. None needs another new one, so they are made side by side.
  Multiplying by α or β shifts a cell left by one bit, and XORs in the modulus if a bit falls out.

  | variant | a16 | b16 | moduli of a and b |
  |---|---|---|---|
  | SNOW-V | b0 ⊕ αa0 ⊕ a1 ⊕ α⁻¹a8 | a0 ⊕ βb0 ⊕ b3 ⊕ β⁻¹b8 | 1990f, 1c963 |
  | SNOW-Vi, SNOW 5G | b0 ⊕ αa0 ⊕ a7 | a0 ⊕ βb0 ⊕ b8 | 14a6d, 1cc87 |
flow:
  a16..a23: {does: b0 ⊕ αa0 ⊕ later a cells, takes: [vs2, vs1]}
  b16..b23: {does: a0 ⊕ βb0 ⊕ later b cells, takes: [vs2, vs1]}
example:
  vs2: 00008000 00000000 00000000 00000000 00000000 00010000 00000000 00000000
  vs1: 00000001 00000000 00000000 00000000 00000002 00000000 00000000 00000000
  immediates: {variant: 0}
  result: 00005588 00010000 00000000 00010000 00008000 00020000 00020000 00000000
  working: |
    Only a0 = 8000, b3 = 1, a8 = 1 and b8 = 2 are set. So a16 = αa0 ⊕ α⁻¹a8 = 990f ⊕ cc87, a19 = b3,
    a23 = a8, b16 = a0 ⊕ b3 ⊕ β⁻¹b8, b19 = βb3 and b21 = b8.
