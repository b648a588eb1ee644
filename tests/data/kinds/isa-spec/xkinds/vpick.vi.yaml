format: 1
mnemonic: acme.vpick.vi
synopsis: element i ⊕ uimm5
encoding: {funct6: 0b110001, funct3: 0b011}
elements: {sew: 8, group: 32}
sources:
  vs2: any value
immediates: [uimm5]
result: element i ⊕ uimm5
longest_path: [add]
description: Computes element i ⊕ uimm5.
example:
  vs2: "0 1 2 3 4 5 6 7 8 9 a b c d e f 10 11 12 13 14 15 16 17 18 19 1a 1b 1c 1d 1e 1f"
  immediates: {uimm5: 17}
  result: "11 10 13 12 15 14 17 16 19 18 1b 1a 1d 1c 1f 1e 1 0 3 2 5 4 7 6 9 8 b a d c f e"
  working: On paper.
