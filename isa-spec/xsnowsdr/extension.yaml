format: 1
name: Xsnowsdr
title: The SDR'10 paper's instructions for SNOW 3G
opcode: custom-0
description: |
  SNOW 3G's state is a shift register of sixteen words, the LFSR's cells s0 to s15, and the three
  registers R1 to R3 of its FSM. Each clock updates both, and gives four bytes of keystream.

  These are the four operations that the SDR'10 paper adds to a DSP's vector unit, moved to RVV
  unchanged: each does one clock of SNOW 3G in each 128-bit element group. The paper's `snow3g_v`
  has an optional third source, so it is two instructions here.

  One initialisation clock is this, where `W(i)` is a four-word load that starts at LFSR cell i:

  ```asm
  snow.vfsm.vv     fsm, W(13), W(2)   # R1 R2 R3 .   ->  S1(R1) S2(R2) F r
  snow.vshuffle.v  fsm, fsm           #              ->  R1 R2 R3 F
  snow.vlfsr.vv    W(-1), W(9), fsm   # . s0 s1 s2   ->  v s0 s1 s2; store v as s16
  ```

  In keystream mode `snow.vlfsr.v` replaces the last line, and the output word is F ⊕ s0.
rationale: |
  The lanes are reconstructed from the paper's prose and pseudo-code, and depart from its text in
  two places. The paper's formula adds F in keystream mode and inside α; SNOW 3G adds it only during
  initialisation and outside α, as the paper's own pseudo-code does. That pseudo-code also stores
  the FSM register twice, where one store must be v.

  The paper's instructions name three sources and a separate destination. RVV has three register
  fields, so `vd` is also the first source, which is how the pseudo-code uses it throughout.
instructions: [vfsm.vv, vshuffle.v, vlfsr.v, vlfsr.vv, vclmul16.vv]
