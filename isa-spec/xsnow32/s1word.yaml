format: 1
mnemonic: snow.s1word
synopsis: S1 of a word
encoding: {funct7: 0b0000010, funct3: 0b111}
sources:
  rs1: R1
result: the next R2
longest_path: [sbox]
description: |
  S1 is the function between the FSM's first two registers. It passes each byte through the S-box of
  the cipher AES, a fixed table of 256 bytes, and then mixes the four as AES mixes a column, so that
  each depends on all.
flow:
  bytes: {does: four AES S-boxes, takes: [rs1]}
  S1: {does: mix the column, takes: [bytes]}
example:
  rs1: "00000000 00000001"
  result: "63636363 427c7c5d"
  working: |
    The S-box turns 00 into 63, and a column of equal bytes mixes to itself. It turns 01 into 7c,
    which is 1f more; 1f times 3, 1, 1 and 2 is 21, 1f, 1f and 3e.
