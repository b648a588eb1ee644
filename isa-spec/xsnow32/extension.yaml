format: 1
name: Xsnow32
title: SNOW 3G in scalar registers
opcode: custom-2
description: |
  For RV32 and RV64 cores without vectors. The LFSR's sixteen cells and the FSM's three words stay in
  scalar registers, and sixteen clocks are unrolled so that nothing shifts. One clock of keystream,
  with its load, byte swap and store, is eleven instructions:

  | computes | with |
  |---|---|
  | F = (s15 + R1) ⊕ R2, and z = F ⊕ s0 | `add`, `xor`, `xor` |
  | the text ⊕ z, whose first byte is its highest | `lw`, `snow.swapxor`, `sw` |
  | the next R1 = R2 + (R3 ⊕ s5) | `add` |
  | the next R2 = S1(R1) | `snow.s1word` |
  | the next R3 ⊕ s5 = S2(R2) ⊕ s6 | `snow.s2word` |
  | the new cell α·s0 ⊕ s2 ⊕ α⁻¹·s11 | `snow.mulalpha`, `snow.divalpha` |
rationale: |
  A small core reads two registers at a time, and so each instruction has two sources. The second is
  XORed in, which costs 32 gates and saves an instruction. No design with two sources can do with
  fewer than eleven: each instruction joins two values, and the clock has eight such joins, one lone
  S1, a load and a store.

  `snow.s2byte` is for the smallest cores. With Zkne's `aes32esmi`, which gives S1 in the same way,
  it takes the place of both whole-word instructions, with two S-boxes instead of eight.
immediates:
  row: {bits: [31, 30]}
instructions: [s1word, s2word, s2byte, mulalpha, divalpha, swapxor]
