format: 1
mnemonic: acme.vwide.vx
synopsis: vd + vs2 reversed + rs1
encoding: {funct6: 0b110001, funct3: 0b110}
elements: {sew: 64, group: 2}
sources:
  vd: any value
  vs2: any value
  rs1: any value
result: vd + vs2 reversed + rs1
longest_path: [add]
description: Computes vd + vs2 reversed + rs1.
example:
  vd: "1 2"
  vs2: "10 20"
  rs1: "100"
  result: "121 112"
  working: On paper.
