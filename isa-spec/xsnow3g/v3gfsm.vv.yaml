format: 1
mnemonic: snow.v3gfsm.vv
synopsis: Eight clocks of the SNOW 3G FSM
encoding: {funct6: 0b000000, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vs2: R1 R2 R3 · · s5 s6 s7
  vs1: s8..s15
result: the later R1 R2 R3, 0 0, s13 s14 s15
longest_path: [sbox, add, sbox, add, sbox, add, sbox, add]
description: |
  The FSM is the cipher's three registers, R1 to R3. At each clock it reads the LFSR's cell s5, and
  since the cells move down, eight clocks read those that are now s5 to s12. This does all eight.
  Its result also carries s13 to s15, which will be the next use's s5 to s7, so two sources are
  enough and the old FSM survives. It serves both during initialisation and after.
flow:
  cells: {does: s5..s12, takes: [vs2, vs1]}
  eight clocks: {does: "R1 ← R2 + (R3 ⊕ cell), R2 ← S1(R1), R3 ← S2(R2)", takes: [vs2, cells]}
  kept: {does: s13..s15, takes: [vs1]}
example:
  vs2: a797569d d3f763ba 038593ef 00000000 00000000 810ae79f bbfc5d8e d1c68af2
  vs1: 8f1215a6 e003a052 9241c929 68d7bf8c 16bf4c2a 8def9d70 32381704 11dd346a
  result: 61da9249 427df38c 0fb6b101 00000000 00000000 8def9d70 32381704 11dd346a
  working: |
    These are clocks 24 to 31 of the first published SNOW 3G test set (key 2bd6459f…, IV ea024714…),
    taken one at a time. The example of `snow.v3gz.vv` turns the result into that set's keystream.
