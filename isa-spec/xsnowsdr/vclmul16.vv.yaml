format: 1
mnemonic: snow.vclmul16.vv
synopsis: 16×16-bit carry-less multiply
encoding: {funct6: 0b000100, funct3: 0b010}
elements: {sew: 32, group: 1}
maskable: true
sources:
  vs2: a, in the low 16 bits
  vs1: b, in the low 16 bits
result: the 31-bit product of a and b
longest_path: [clmul]
description: |
  A carry-less multiplication is long multiplication with XOR in place of addition, and UIA2's hash
  is made of them. This multiplies the low halves of each pair of elements, and ignores the high
  halves. It works on single elements, so it takes a mask and any `vl`.
flow:
  rows: {does: "a shifted, for each set bit of b", takes: [vs2, vs1]}
  product: {does: XOR of the rows, takes: [rows]}
example:
  vs2: 00000003 0000ffff 00008000 dead0007
  vs1: 00000003 0000ffff 00008000 beef001b
  result: 00000005 55555555 40000000 00000041
  working: Squaring spreads the bits apart. The last product is 1b ⊕ 36 ⊕ 6c.
