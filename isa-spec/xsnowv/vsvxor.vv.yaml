format: 1
mnemonic: snow.vsvxor.vv
synopsis: XOR one block of SNOW-V keystream into half a group
encoding: {funct6: 0b001000, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vd: two blocks of text
  vs2: R1, R2
  vs1: ·, T1
immediates: [half, variant]
result: the same blocks, one of them XORed with z
longest_path: [add]
description: |
  Encrypts sixteen bytes: it XORs the keystream block z = (R1 + T1) ⊕ R2 into the chosen half of
  `vd`. T1 is the LFSR's cells b8..b15, so `vs1` is `hi`. Two cipher steps encrypt the 32 bytes of
  one load. The adders are 32 bits wide, or 16 for SNOW 5G.
flow:
  z: {does: (R1 + T1) ⊕ R2, takes: [vs2, vs1]}
  text: {does: XOR into one half, takes: [vd, z]}
example:
  vd: aaaaaaaa aaaaaaaa aaaaaaaa aaaaaaaa bbbbbb00 bbbbbb00 bbbbbb00 bbbbbb00
  vs2: ffffffff 00000001 00000002 00000003 000000f0 000000f0 000000f0 000000f0
  vs1: deadbeef deadbeef deadbeef deadbeef 00000001 00000001 00000001 00000001
  immediates: {half: 1, variant: 0}
  result: aaaaaaaa aaaaaaaa aaaaaaaa aaaaaaaa bbbbbbf0 bbbbbbf2 bbbbbbf3 bbbbbbf4
  working: R1 + T1 is 0 2 3 4, since the first sum wraps, and so z is f0 f2 f3 f4.
