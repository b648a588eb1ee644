format: 1
mnemonic: snow.vsvinit.vv
synopsis: Eight clocks of both SNOW-V LFSRs, during initialisation
encoding: {funct6: 0b101100, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vd: a0..a7, b0..b7
  vs2: R1, R2
  vs1: a8..a15, b8..b15
immediates: [variant]
result: a16..a23 ⊕ z, b16..b23
longest_path: [add]
description: |
  While the cipher stirs its key, its keystream block z goes back into the LFSR. This does
  `snow.vsvlfsr.vv`, and XORs z into the new a cells, so that an initial cipher step is two
  instructions, and not three.
flow:
  new cells: {does: eight clocks of a and b, takes: [vd, vs1]}
  z: {does: (R1 + b8..b15) ⊕ R2, takes: [vs2, vs1]}
  fed back: {does: XOR z into the a cells, takes: [new cells, z]}
example:
  vd: 00008000 00000000 00000000 00000000 00000000 00010000 00000000 00000000
  vs2: ffffffff 00000001 00000002 00000003 000000f0 000000f0 000000f0 000000f0
  vs1: 00000001 00000000 00000000 00000000 00000002 00000000 00000000 00000000
  immediates: {variant: 0}
  result: 00005579 000100f1 000000f2 000100f3 00008000 00020000 00020000 00000000
  working: |
    The cells are those of `snow.vsvlfsr.vv`'s example. T1 is 2 0 0 0, so R1 + T1 is 1 1 2 3, and z is
    f1 f1 f2 f3.
