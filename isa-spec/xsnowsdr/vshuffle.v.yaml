format: 1
mnemonic: snow.vshuffle.v
synopsis: Rotate the words of each group
encoding: {funct6: 0b000001, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vs2: w x y z
result: z w x y
longest_path: []
description: |
  Moves each word up one lane and the last to lane 0. After `snow.vfsm.vv` it leaves R1 R2 R3 F.
flow:
  z: {does: down to lane 0, takes: [vs2]}
  w x y: {does: up one lane, takes: [vs2]}
example:
  vs2: aaaaaaaa bbbbbbbb cccccccc dddddddd
  result: dddddddd aaaaaaaa bbbbbbbb cccccccc
  working: Lane 3 wraps round to lane 0.
