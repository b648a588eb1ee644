format: 1
name: Xsnow3g
title: SNOW 3G, eight clocks at a time
opcode: custom-2
description: |
  A stream's state is three 256-bit element groups: `lo` is s0..s7, `hi` is s8..s15, and `fsm` is R1,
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

  Each element group is a separate stream, so a longer `vl` runs a batch.
rationale: |
  TBD
instructions: [v3gfsm.vv, v3glfsr.vv, v3ginit.vv, v3gz.vv,
  vlanes1.v, vlaner.vv, vlanef.vv, vlanelfsr.vv, vlanexor.vv]
