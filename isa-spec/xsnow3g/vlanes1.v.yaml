format: 1
mnemonic: snow.vlanes1.v
synopsis: S1 in each lane
encoding: {funct6: 0b001000, funct3: 0b010}
elements: {sew: 32, group: 1}
sources:
  vs2: R1
result: the next R2
longest_path: [sbox]
description: |
  Computes each stream's next R2, which is S1(R1): each byte passes through the AES S-box, and the
  four are mixed.
flow:
  bytes: {does: four AES S-boxes, takes: [vs2]}
  S1: {does: mix the column, takes: [bytes]}
example:
  vs2: "00000001"
  result: "427c7c5d"
  working: |
    As in the example of `snow.vfsm.vv`.
