format: 1
mnemonic: zuc.vhash.vv
synopsis: 128-EIA3's hash of 16 bytes
encoding: {funct6: 0b001000, funct3: 0b000}
elements: {sew: 32, group: 8}
sources:
  vd: the sum, the four message bytes before these, · · · · · ·
  vs2: 16 bytes of keystream, · · · ·
  vs1: 16 bytes of the message, · · · ·
result: the new sum, the last four message bytes, and zeros
longest_path: [clmul]
description: |
  For each bit that is set in the message, 128-EIA3 XORs into its sum the 32 bits of keystream that start
  there. This adds all that 16 bytes of keystream contribute. They also serve the 31 message bits before
  them, which is why `vd` carries a word of the message. All values are bytes in the message's order.
example:
  vd: "00000000 01000000 00000000 00000000 00000000 00000000 00000000 00000000"
  vs2: "443322f1 88776655 00000000 00000000 00000000 00000000 00000000 00000000"
  vs1: "00008000 00000000 00000000 ddccbbaa 00000000 00000000 00000000 00000000"
  result: "f75da25a ddccbbaa 00000000 00000000 00000000 00000000 00000000 00000000"
  working: |
    The keystream starts f1 22 33 44 55. Message bit 8 selects 22334455. The bit just before the message
    selects f1223344 shifted right once, which is 789119a2. Their XOR is 5aa25df7.
