format: 1
name: Xsnowv
title: Instructions for SNOW-V and its descendants
opcode: custom-1
description: |
  SNOW-V's state is two shift registers, the LFSRs a and b, of sixteen 16-bit cells each, and the three
  128-bit registers R1 to R3 of its FSM. Each cipher step updates them, and gives sixteen bytes of
  keystream. As in the SDR'10 paper, there is an instruction for each part.

  The state lives in four 256-bit element groups, each made of two 128-bit
  halves, low half first:

  | group | low half | high half |
  |---|---|---|
  | `fsm` | R1 | R2 |
  | `old` (`fsm` one step earlier) | ignored | the earlier R2, whose AES round is R3 |
  | `lo` | a0..a7 | b0..b7 |
  | `hi` | a8..a15 | b8..b15 |

  One cipher step encrypts 16 bytes with three instructions. Then `old` and `fsm` swap names, as do `lo`
  and `hi`:

  ```asm
  snow.vsvfsm.vv   old, fsm, lo, 0
  snow.vsvxor.vv   text, fsm, hi, 0, 0
  snow.vsvlfsr.vv  lo, lo, hi, 0
  ```

  Each of the sixteen initial steps is `snow.vsvfsm.vv` and `snow.vsvinit.vv`.

  The last operand is the variant: SNOW-Vi and SNOW 5G use the same instructions. The SNOW 5G variant
  agrees with Intel's vectors, but has not been compared with the 3GPP text.

  At the start `fsm` is zero and every byte of `old` is 52, which an AES round maps to zero. At VLEN
  128 a 256-bit group needs LMUL 2 or more; code that uses LMUL 2 runs at every VLEN.
rationale: |
  **Why 256-bit groups.** A step changes R1, R2, both LFSRs and a block of text. With one
  destination of 128 bits, that is at least five instructions, and six if R3 is kept: five or six
  cycles a block on one vector pipe, however wide it is. Two halves to a group bring it to three
  instructions, and on a long message the `snow` kernel takes little more than their three cycles. The
  price is two AES rounds in one instruction, which a 256-bit Zvkned datapath already has.

  **Why R3 is not stored.** R1, R2 and R3 do not fit one destination. R3 is the AES round of the
  earlier R2, so `snow.vsvfsm.vv` derives it, for one more cycle of latency. The three instructions
  of a step take three issue cycles anyway.

  **Why initialisation has its own instruction.** A 64-byte packet takes sixteen initial steps and only
  four of keystream. Fusing the LFSRs with z saves a third of those steps' instructions, and lets two
  packets start in the time of one. It needs no logic that the other instructions lack.

  **Why σ is both inside the FSM and an instruction.** It is only wiring, so the FSM update includes
  it, and the shipped kernel needs no separate shuffle. `snow.vsigma.v` is for designs that build
  the FSM from Zvkned's round and `vadd`, where σ would otherwise take a gather and a change of SEW.
immediates:
  variant:
    bits: [27, 26]
    values: [SNOW-V, SNOW-Vi, SNOW 5G]
  half:
    bits: [28, 28]
    values: [low half, high half]
instructions: [vsvfsm.vv, vsvlfsr.vv, vsvxor.vv, vsvinit.vv, vsigma.v]
