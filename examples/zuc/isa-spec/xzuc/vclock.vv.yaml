format: 1
mnemonic: zuc.vclock.vv
synopsis: Four clocks of ZUC
encoding: {funct6: 0b000000, funct3: 0b000}
elements: {sew: 32, group: 8}
sources:
  vd: s0..s3 s8..s11
  vs2: s4..s7 s12..s15
  vs1: · · · · W W1 W2 ·
immediates: [part, mode]
result: s8..s11 s16..s19; or 16 bytes of keystream, the later W W1 W2, and 0
longest_path: [sbox, add, sbox, add, sbox, add, sbox, add]
description: |
  Finishes clock 0, whose W, W1 and W2 are given, and stops at the same point of clock 4. `part` chooses
  the result: the cells, or the FSM with the keystream of clocks 1 to 4 in message order. Bit 31 of a
  cell is ignored, and is zero in the result.

  In the modes `first` and `initial`, half of W joins each new cell. `first` also takes R1 and R2 to be
  zero, and ignores `vs1`. In the mode `keystream` the LFSR runs by itself, so only the FSM needs `vs1`.

  The LFSR's path has eight steps too: each clock's sum modulo 2³¹ − 1, and the addition that gives W.
example:
  vd: 7ce15b8b 747ca0c4 6259dd0b 47a94c2b 4ccce955 3fb6071e 161d3512 7114b136
  vs2: 3a89c82e 32b433fc 231ea13f 31711e42 5154d452 78c69a74 4f26ba6b 3e1b8d6a
  vs1: 9d3be2eb f534553c 3bfb41bb e5af6d28 f5665627 c60653b8 922f8d68 00000000
  immediates: {part: 1, mode: 2}
  result: 74debe27 da828001 b6e5d487 66bf189f 3e27ca75 9d4de16b 2338ed7b 00000000
  working: |
    This is the state after initialisation with a key and an IV of zeros. The published keystream starts
    27bede74 018082da, which are the first two words with their bytes reversed.
