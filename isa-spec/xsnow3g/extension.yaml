format: 1
name: Xsnow3g
title: Our own instructions for SNOW 3G
opcode: custom-2
description: |
  SNOW 3G's state is a shift register of sixteen words, the LFSR's cells s0 to s15, and the three
  registers R1 to R3 of its FSM. Each clock updates both, and gives four bytes of keystream. A stream is
  one packet's run of the cipher. There are two families: the `v3g` instructions do eight clocks of one
  stream, and the `vlane` ones do one clock of many.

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

  Each element group is a separate stream. `snow.v3ghash.vv` adds UIA2's hash.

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
  **Which family to build.** Build the eight-clock one. Its FSM instruction is pipelined, so four
  streams in separate registers fill the cycles that one stream spends waiting. On a 256-bit datapath
  that comes within a few per cent of the lanes on a large batch of equal packets. It is far ahead on one
  packet, on a few, and on mixed lengths, since a clock of the lanes costs the same however few are in use.
  Both families need eight S1 and eight S2 boxes there, and so have about the same area.

  The lanes win on a wider datapath, given sixteen or more packets of like length: indexed segment
  accesses transpose the text for them, while RVV cannot scatter 256-bit groups. The study `families`
  has the figures. The `snow` implementation has a kernel for each family, and both stay supported.

  **Why eight clocks, and 256-bit groups.** Each clock adds one logic step to the longest path, and
  each instruction one more cycle. By the latency rule, four clocks in a 128-bit group take 7 cycles if the
  state is four values of R1, or 5 if it is R1, R2 and R3. Those chains alone are 0.44 and 0.31 cycles
  per byte, and eight clocks' is 0.28. The larger gain is in operands: the LFSR's sixteen cells fit two
  256-bit sources, but its feedback would need four of 128 bits.

  **Why initialisation has its own instruction.** F then feeds the LFSR, which would otherwise force
  one clock at a time. `snow.v3ginit.vv` keeps that loop inside, so 32 clocks take eight instructions.
  The discarded 33rd is free, because `snow.v3gz.vv` starts one clock late.

  **Why a hash instruction.** Once the cipher is fast, the hash is most of UIA2. With Zvbc a block takes
  a byte swap, two multiplies and two XORs, and the sums must be reduced at the end. `snow.v3ghash.vv`
  hashes a block and reduces it, so a short packet needs no powers of the key, and a long one hashes in the
  cycles that the FSM leaves free. Its unit is about the size of the Zvbc multipliers that it replaces.
instructions: [v3gfsm.vv, v3glfsr.vv, v3ginit.vv, v3gz.vv, v3ghash.vv,
  vlanes1.v, vlaner.vv, vlanef.vv, vlanelfsr.vv, vlanexor.vv]
