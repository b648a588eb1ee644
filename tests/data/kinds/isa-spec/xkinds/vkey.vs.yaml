format: 1
mnemonic: acme.vkey.vs
synopsis: vs1 − the one group
encoding: {funct6: 0b110001, funct3: 0b010}
elements: {sew: 64, group: 4}
sources:
  vs2[0]: any value
  vs1: any value
result: vs1 − the one group
longest_path: [add]
description: Computes vs1 − the one group.
example:
  vs2: "1 2 3 4"
  vs1: "10 20 30 40"
  result: "f 1e 2d 3c"
  working: On paper.
