format: 1
mnemonic: snow.vfsm.vv
synopsis: One clock of the SNOW 3G FSM
encoding: {funct6: 0b000000, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vd: R1 R2 R3 ·
  vs2: · · s15 ·
  vs1: · · · s5
result: S1(R1) S2(R2) F r
longest_path: [sbox]
description: |
  The FSM is the cipher's three registers, R1 to R3. One clock reads the LFSR's cells s15 and s5,
  and gives an output, F, and three new values: r is the next R1, S1(R1) the next R2, and S2(R2) the
  next R3. The adders work beside the S-boxes. `snow.vshuffle.v` puts the result in order for the
  next clock.
flow:
  S1: {does: of R1, takes: [vd]}
  S2: {does: of R2, takes: [vd]}
  F: {does: (s15 + R1) ⊕ R2, takes: [vd, vs2]}
  r: {does: R2 + (R3 ⊕ s5), takes: [vd, vs1]}
example:
  vd: 00000001 00000100 000000f0 deadbeef
  vs2: deadbeef deadbeef ffffffff deadbeef
  vs1: deadbeef deadbeef deadbeef 0000000f
  result: 427c7c5d 24242726 00000100 000001ff
  working: |
    The AES S-box maps 00 to 63 and 01 to 7c, so S1(R1) is 63636363 plus the difference 1f mixed as
    (3 1 1 2), which is 211f1f3e. SQ maps 00 to 25 and 01 to 24, so S2(R2) is 25252525 ⊕ 01010203.
    The sum in F wraps to zero, and r is 100 + ff.
