format: 1
mnemonic: snow.s2word
synopsis: S2 of a word, and an XOR
encoding: {funct7: 0b0000100, funct3: 0b111}
sources:
  rs1: R2
  rs2: the next s5
result: the next R3 ⊕ s5
longest_path: [sbox]
description: |
  S2 is the function between the FSM's last two registers: like S1, but with another S-box, SQ. This
  computes S2(`rs1`) ⊕ `rs2`, since the FSM uses R3 only in that XOR.
flow:
  S2: {does: "four SQ boxes, and the mix", takes: [rs1]}
  sum: {does: XOR, takes: [S2, rs2]}
example:
  rs1: "00000000 00000100"
  rs2: "00000005 24242720"
  result: "25252520 00000006"
  working: |
    SQ turns 00 into 25, and a column of equal bytes mixes to itself. It turns 01 into 24, which is
    1 more, so S2(00000100) is 25252525 ⊕ 01010203.
