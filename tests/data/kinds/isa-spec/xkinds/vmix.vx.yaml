format: 1
mnemonic: acme.vmix.vx
synopsis: 3 × vs2 + rs1
encoding: {funct6: 0b110000, funct3: 0b110}
elements: {sew: 32, group: 1}
maskable: true
sources:
  vs2: any value
  rs1: any value
result: 3 × vs2 + rs1
longest_path: [add]
description: Computes 3 × vs2 + rs1.
example:
  vs2: "00000001 00000002"
  rs1: "00000010"
  result: "00000013 00000016"
  working: On paper.
