format: 1
mnemonic: acme.vspeck.vv
synopsis: Rotate, add and XOR
encoding: {funct6: 0b111111, funct3: 0b010}  # leave this out, and snowrv suggests a free one
elements: {sew: 32, group: 1}
sources:
  vd: x
  vs2: y
  vs1: the round key
result: the next x
longest_path: [add]
description: Rotates x right by 8 bits, adds y, and XORs the round key.
example:
  vd: "00000100 000000ff"
  vs2: "00000002 01000000"
  vs1: "00000010 00000007"
  result: "00000013 00000007"
  working: In lane 0, 1 + 2 is 3. In lane 1, ff000000 + 01000000 wraps to 0.
