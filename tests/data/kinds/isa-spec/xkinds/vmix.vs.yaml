format: 1
mnemonic: acme.vmix.vs
synopsis: 3 × vd + the one group, reversed
encoding: {funct6: 0b110000, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vd: any value
  vs2[0]: any value
result: 3 × vd + the one group, reversed
longest_path: [add]
description: Computes 3 × vd + the one group, reversed.
example:
  vd: "1 2 3 4 5 6 7 8"
  vs2: "10 20 30 40"
  result: "43 36 29 1c 4f 42 35 28"
  working: On paper.
