format: 1
mnemonic: snow.s2byte
synopsis: One byte's part of S2, and an XOR
encoding: {funct7: 0b0000110, funct3: 0b111}
sources:
  rs1: the sum so far
  rs2: R2
immediates: [row]
result: the new sum
longest_path: [1, sbox]  # choosing the byte and placing its part take the other step
description: |
  A quarter of S2, with one S-box in place of four. It passes byte `row` of `rs2` through the S-box
  SQ, and XORs that byte's part of the mixed column into `rs1`. Byte 0 is the lowest. The XOR of the
  four bytes' parts is S2(`rs2`).
flow:
  byte: {does: SQ of byte row, takes: [rs2]}
  part: {does: its part of the mix, takes: [byte]}
  sum: {does: XOR, takes: [rs1, part]}
example:
  rs1: "00000001"
  rs2: "00000100"
  immediates: {row: 1}
  result: "2424486d"
  working: |
    SQ turns 01 into 24. Times 3, 1, 1 and 2 that is 6c242448, which row 1 rotates left by 8 bits.
