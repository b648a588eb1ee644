format: 1
mnemonic: snow.vlanexor.vv
synopsis: XOR a keystream word into each lane
encoding: {funct6: 0b001100, funct3: 0b010}
elements: {sew: 32, group: 1}
sources:
  vd: four bytes of text
  vs2: F
  vs1: s0
result: the text, XORed with z
longest_path: []
description: |
  Encrypts four bytes of each stream. The keystream word is z = F ⊕ s0, and its bytes go into the
  text most significant first.
flow:
  z: {does: "XOR, and reverse the bytes", takes: [vs2, vs1]}
  text: {does: XOR, takes: [vd, z]}
example:
  vd: "ff000000"
  vs2: "01020300"
  vs1: "00000004"
  result: "fb030201"
  working: |
    F ⊕ s0 is 01020304, which reversed is 04030201.
