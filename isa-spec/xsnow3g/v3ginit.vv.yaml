format: 1
mnemonic: snow.v3ginit.vv
synopsis: Eight clocks of the SNOW 3G LFSR, during initialisation
encoding: {funct6: 0b000010, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vd: s0..s7
  vs2: s8..s15
  vs1: R1 R2 R3 · · · · ·
result: s16..s23
longest_path: [sbox, add, sbox, add, sbox, add, sbox, add]
description: |
  While the cipher stirs its key, the FSM's output F is XORed into each new LFSR cell. This makes
  eight such cells. Each F needs the cell before it, so the instruction clocks a copy of the FSM
  inside, and then discards that copy.
flow:
  eight clocks: {does: F from the FSM; new cell = α·s0 ⊕ s2 ⊕ α⁻¹·s11 ⊕ F, takes: [vd, vs2, vs1]}
example:
  vd: cd328518 73198320 b26846ac 2b05a333 00c3324a 810ae79f bbfc5d8e d1c68af2
  vs2: 8f1215a6 e003a052 9241c929 68d7bf8c 16bf4c2a 8def9d70 32381704 11dd346a
  vs1: a797569d d3f763ba 038593ef 00000000 00000000 810ae79f bbfc5d8e d1c68af2
  result: e18b81ea 77ebd4fe 57ed9505 0c33c0ef 1a037b59 97591e82 a91ccb44 7b48e04f
  working: |
    These are clocks 24 to 31 of the same test set, taken one at a time.
