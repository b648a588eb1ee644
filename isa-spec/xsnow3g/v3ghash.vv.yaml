format: 1
mnemonic: snow.v3ghash.vv
synopsis: One step of UIA2's hash, on each 64-bit block
encoding: {funct6: 0b101101, funct3: 0b010}
elements: {sew: 8, group: 16}
sources:
  vd: two sums
  vs2: two keys
  vs1: two blocks of the message
result: (sum ⊕ block) × key, for each
longest_path: [clmul]
description: |
  UIA2 hashes a message by treating its 64-bit blocks as the coefficients of a polynomial, and
  evaluating that at a secret key. Horner's rule does so a block at a time: XOR the block into the
  sum, and multiply by the key. This does that once in each 64-bit half. The product is carry-less,
  and is reduced to 64 bits modulo x⁶⁴ + x⁴ + x³ + x + 1.

  Every value is eight bytes in the message's order, most significant first. The elements are bytes,
  so that a loop can load at any alignment with no change of SEW.
flow:
  sum: {does: XOR, takes: [vd, vs1]}
  product: {does: "64 × 64 bits, carry-less", takes: [vs2, sum]}
  reduced: {does: back to 64 bits, takes: [product]}
example:
  vd: 00 00 00 00 00 00 00 01 80 00 00 00 00 00 00 00
  vs2: 00 00 00 00 00 00 01 03 00 00 00 00 00 00 00 04
  vs1: 00 00 00 00 00 00 00 02 00 00 00 00 00 00 00 00
  result: 00 00 00 00 00 00 03 05 00 00 00 00 00 00 00 36
  working: The first is (x + 1)(x⁸ + x + 1) = x⁹ + x⁸ + x² + 1. The second is x⁶³ × x², which is x × 1b.
