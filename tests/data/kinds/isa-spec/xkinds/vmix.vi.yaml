format: 1
mnemonic: acme.vmix.vi
synopsis: 3 × vs2 + simm5
encoding: {funct6: 0b110000, funct3: 0b011}
elements: {sew: 32, group: 1}
maskable: true
sources:
  vs2: any value
immediates: [simm5]
result: 3 × vs2 + simm5
longest_path: [add]
description: Computes 3 × vs2 + simm5.
example:
  vs2: "00000001 00000002"
  immediates: {simm5: -4}
  result: "ffffffff 00000002"
  working: On paper.
