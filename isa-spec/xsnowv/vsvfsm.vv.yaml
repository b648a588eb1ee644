format: 1
mnemonic: snow.vsvfsm.vv
synopsis: One update of the SNOW-V FSM
encoding: {funct6: 0b000000, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vd: ·, the earlier R2
  vs2: R1, R2
  vs1: T2, ·
immediates: [variant]
result: the next R1, the next R2
longest_path: [sbox, add]
description: |
  SNOW-V's FSM has three 128-bit registers. The next R1 is σ(R2 + (R3 ⊕ T2)), and the next R2 is
  AES(R1), where AES is one round of that cipher with a zero key. R3 is always AES of the R2 of one
  cipher step earlier, so it is made here and never stored.

  T2 is eight cells of the LFSR: a0..a7 in SNOW-V and a8..a15 in its descendants, so `vs1` is `lo`
  or `hi`. The adders are 32 bits wide, or 16 for SNOW 5G.
flow:
  R3: {does: AES round, takes: [vd]}
  next R1: {does: σ(R2 + (R3 ⊕ T2)), takes: [R3, vs2, vs1]}
  next R2: {does: AES round of R1, takes: [vs2]}
example:
  vd: deadbeef deadbeef deadbeef deadbeef 00000000 00000000 00000000 00000000
  vs2: bee33d19 2be2f4a0 2a8dc69a 0848f8e9 10101010 10101010 10101010 10101010
  vs1: 60616263 64656667 68696a6b 6c6d6e6f deadbeef deadbeef deadbeef deadbeef
  immediates: {variant: 0}
  result: 1c181410 1d191511 1e1a1612 1f1b1713 e5816604 9a19cbe0 7ad3f848 4c260628
  working: |
    Every byte of R3 is 63, so R3 ⊕ T2 is the bytes 00 to 0f, and the sum is 10 to 1f, which σ
    transposes. R1 and the next R2 are the state before and after the first round's MixColumns in
    the worked example of FIPS 197, appendix B.
