format: 1
mnemonic: snow.v3glfsr.vv
synopsis: Eight clocks of the SNOW 3G LFSR, in keystream mode
encoding: {funct6: 0b000001, funct3: 0b010}
elements: {sew: 32, group: 8}
sources:
  vs2: s0..s7
  vs1: s8..s15
result: s16..s23
longest_path: []
description: |
  Once the key is stirred, the LFSR runs without the FSM: each new cell is α·s0 ⊕ s2 ⊕ α⁻¹·s11,
  counting from the oldest cell. This makes eight. The last three need the first three as their s11,
  so the logic is two multiplications deep. Those are only XORs.
flow:
  s16..s20: {does: "α·s0 ⊕ s2 ⊕ α⁻¹·s11, and on", takes: [vs2, vs1]}
  s21..s23: {does: "α·s5 ⊕ s7 ⊕ α⁻¹·s16, and on", takes: [vs2, vs1, s16..s20]}
  joined: {does: side by side, takes: [s16..s20, s21..s23]}
example:
  vs2: 8f1215a6 e003a052 9241c929 68d7bf8c 16bf4c2a 8def9d70 32381704 11dd346a
  vs1: e18b81ea 77ebd4fe 57ed9505 0c33c0ef 1a037b59 97591e82 a91ccb44 7b48e04f
  result: 1646644c 52e43190 b737110e a759cb85 163f7a87 980a7030 64a439ef d14a85fc
  working: |
    These are clocks 32 to 39 of the same test set, taken one at a time.
