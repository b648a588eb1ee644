format: 1
name: Xsnowlane
title: SNOW 3G with a stream in each lane
opcode: custom-2
rejected: true
description: |
  Each 32-bit lane is one stream, and each register is one LFSR cell or FSM word of all of them. A
  clock is five instructions. Indexed segment loads and stores move the streams' text to and from the
  lanes. The `lanes` implementation of UEA2 uses it.
rationale: |
  It lost to [`Xsnow3g`](xsnow3g.md#rationale).
instructions: [vlanes1.v, vlaner.vv, vlanef.vv, vlanelfsr.vv, vlanexor.vv]
