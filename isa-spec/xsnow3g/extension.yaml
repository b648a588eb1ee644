format: 1
name: Xsnow3g
title: Our own instructions for SNOW 3G
opcode: custom-2
description: |
  There are two families. The `v3g` instructions do eight clocks of one stream, and the `vlane` ones do
  one clock of many.

  **Eight clocks at once.** A stream's state is three 256-bit element groups: `lo` is s0..s7, `hi` is s8..s15, and `fsm` is R1,
  R2 and R3 with a copy of s5..s7. At the start `fsm` is `lo` with its first three words cleared.

  Initialisation is four rounds of two instructions. Then `lo` and `hi` swap names, as do `fsm` and
  `next`:

  ```asm
  snow.v3gfsm.vv   next, fsm, hi
  snow.v3ginit.vv  lo, hi, fsm
  ```

  Each 32 bytes of keystream take three. Then `hi` becomes `lo`, and `new` becomes `hi`:

  ```asm
  snow.v3gfsm.vv   next, fsm, hi
  snow.v3glfsr.vv  new, lo, hi
  snow.v3gz.vv     lo, hi, fsm      # lo is now keystream
  ```

  Each element group is a separate stream.

  **A stream to a lane.** Each register is one LFSR cell or FSM word of all the streams. A clock is
  five instructions, and R3 is not stored:

  ```asm
  snow.vlanes1.v     next, r1          # the next R2
  snow.vlanef.vv     r1, s15, r2       # F
  snow.vlaner.vv     old, r2, s5       # the next R1, from the earlier R2
  snow.vlanexor.vv   text, r1, s0      # during initialisation, XOR F into the new cell instead
  snow.vlanelfsr.vv  s0, s2, s11       # the new cell
  ```
rationale: |
  **Why both.** These are cycles per byte for whole UEA2 calls of 1,500 bytes a stream, on the
  `inorder` core. They were measured at commit 4fcead1, where each family had a batch kernel of its
  own; the lanes' took only streams of one length.

  | streams | 2 | 4 | 8 | 16 |
  |---|--:|--:|--:|--:|
  | eight clocks at once | 0.384 | 0.354 | 0.351 | 0.385 |
  | a stream to a lane | 0.848 | 0.439 | 0.236 | 0.236 |

  A lap of the lanes costs the same however few are in use, so they lose on few streams. Eight clocks
  at once gain nothing from more streams: RVV cannot scatter 256-bit groups, and the keystream's trip
  through memory costs what overlapping the FSMs saves. Indexed segment accesses do that transposing
  for the lanes. The `snow` kernel uses the lanes for six or more streams of like length. Both
  families need eight S1 and eight S2 boxes on a 256-bit datapath, and so have about the same area.

  **Why eight clocks, and 256-bit groups.** Each clock adds one step to the longest path, and each
  instruction one more cycle. By the latency rule, four clocks in a 128-bit group take 7 cycles if the
  state is four values of R1, or 5 if it is R1, R2 and R3. Those chains alone are 0.44 and 0.31 cycles
  per byte, and eight clocks' is 0.28. The larger gain is in operands: the LFSR's sixteen cells fit two
  256-bit sources, but its feedback would need four of 128 bits.

  **Why initialisation has its own instruction.** F then feeds the LFSR, which would otherwise force
  one clock at a time. `snow.v3ginit.vv` keeps that loop inside, so 32 clocks take eight instructions.
  The discarded 33rd is free, because `snow.v3gz.vv` starts one clock late.

  **What is left out.** UIA2's hash gets no instruction: Zvbc's 64-bit multiply is already better than
  the paper's 16×16 one.
instructions: [v3gfsm.vv, v3glfsr.vv, v3ginit.vv, v3gz.vv, v3ghash.vv,
  vlanes1.v, vlaner.vv, vlanef.vv, vlanelfsr.vv, vlanexor.vv]
