format: 1
mnemonic: snow.swapxor
synopsis: Reverse the bytes, and an XOR
encoding: {funct7: 0b0001100, funct3: 0b111}
sources:
  rs1: a word of keystream
  rs2: a word of text, as it was loaded
result: the word to store
longest_path: []
description: |
  Encrypts four bytes. SNOW 3G's words are big-endian and RISC-V's are not, so it reverses the bytes
  of the keystream in `rs1`, and then XORs them into the text in `rs2`.
flow:
  swapped: {does: reverse the bytes, takes: [rs1]}
  sum: {does: XOR, takes: [swapped, rs2]}
example:
  rs1: "01020304"
  rs2: "000000f0"
  result: "040302f1"
  working: |
    The reversal gives 04030201.
