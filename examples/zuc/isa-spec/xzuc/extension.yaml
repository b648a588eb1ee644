format: 1
name: Xzuc
title: Instructions for ZUC
opcode: custom-1
immediates:
  part:
    bits: [28, 28]
    values: [cells, fsm]
  mode:
    bits: [27, 26]
    values: [first, initial, keystream]
description: |
  ZUC has an LFSR of sixteen 31-bit cells, s0 to s15, which feeds a finite-state machine (FSM) of two
  words, R1 and R2. At each clock the FSM forms its output W, and the words W1 and W2 from which its
  S-boxes make the next R1 and R2. A stream's state is three 256-bit element groups:

  | group | holds |
  |---|---|
  | `even` | s0..s3 and s8..s11 |
  | `odd` | s4..s7 and s12..s15 |
  | `fsm` | the last 16 bytes of keystream, and then W, W1 and W2 |

  Four clocks change two of these, so they take two instructions. Then `even` and `odd` swap names, as do
  `fsm` and `next`:

  ```asm
  vmv.v.v        next, even
  zuc.vclock.vv  even, odd, fsm, 0, MODE   # the cells
  zuc.vclock.vv  next, odd, fsm, 1, MODE   # the FSM, and keystream
  ```

  MODE is 0 once, 1 seven times, and from then on 2. `zuc.vhash.vv` adds 128-EIA3's hash.
rationale: |
  **Why four clocks.** Each clock puts an S-box layer and an addition on the longest path. So eight
  clocks would take 17 cycles where twice four take 18, with twice the logic. And the keystream of four
  fits in a group beside the FSM, so no third instruction has to run the same clocks again.

  **Why one instruction.** The keystream needs the new cells, and during initialisation the new cells
  need the FSM. Every use thus needs most of the same datapath, and the immediates only steer it.

  **Why W, W1 and W2, and not R1 and R2.** The state then stops half-way through a clock. The longest
  path loses one addition, and the 33rd clock, whose output ZUC discards, needs no instruction.

  **Why a hash instruction.** 128-EIA3 needs only the middle 32 bits of each carry-less product. That is
  4,096 bit products for 16 bytes, which is as many as one of the four multipliers that Zvbc puts on a
  256-bit datapath.
instructions: [vclock.vv, vhash.vv]
