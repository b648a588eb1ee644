format: 1
mnemonic: snow.v3gz.vv
synopsis: Eight words of SNOW 3G keystream
encoding: {funct6: 0b000011, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vd: s0..s7
  vs2: s8..s15
  vs1: R1 R2 R3 · · · · ·
result: 32 bytes of keystream, in message order
longest_path: [sbox, add, sbox, add, sbox, add, sbox, add, add]
description: |
  Each clock's word of keystream is z = F ⊕ s0, where F = (s15 + R1) ⊕ R2. From the state at clock
  0, this makes the words of clocks 1 to 8, big-endian and so ready to XOR into the text. Starting
  one clock late skips the word that SNOW 3G discards after initialisation.
flow:
  s16..s23: {does: eight LFSR clocks, takes: [vd, vs2]}
  R1 and R2: {does: after each of eight FSM clocks, takes: [vd, vs2, vs1]}
  z: {does: "(s15 + R1) ⊕ R2 ⊕ s0, at each clock", takes: [vd, vs2, s16..s23, R1 and R2]}
example:
  vd: 8f1215a6 e003a052 9241c929 68d7bf8c 16bf4c2a 8def9d70 32381704 11dd346a
  vs2: e18b81ea 77ebd4fe 57ed9505 0c33c0ef 1a037b59 97591e82 a91ccb44 7b48e04f
  vs1: 61da9249 427df38c 0fb6b101 00000000 00000000 8def9d70 32381704 11dd346a
  result: 0497eeab 7313c37a 7a2fdcde cae901d6 e75b7e27 db039c91 48dcb1c2 feba7347
  working: |
    This is the same test set just after initialisation. Its published keystream starts abee9704
    7ac31373, which are the first two words with their bytes reversed.
