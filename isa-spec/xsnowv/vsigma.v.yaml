format: 1
mnemonic: snow.vsigma.v
synopsis: SNOW-V's σ byte shuffle
encoding: {funct6: 0b010000, funct3: 0b010}
elements: {sew: 32, group: 4}
sources:
  vs2: sixteen bytes
result: the bytes 0 4 8 12 1 5 9 13 2 6 10 14 3 7 11 15
longest_path: []
description: |
  σ is the byte shuffle in SNOW-V's FSM. It transposes each group as a 4×4 matrix of bytes, and so
  is its own inverse.
flow:
  σ: {does: byte 4i + j goes to 4j + i, takes: [vs2]}
example:
  vs2: 03020100 07060504 0b0a0908 0f0e0d0c
  result: 0c080400 0d090501 0e0a0602 0f0b0703
  working: Word i of the result collects byte i of each source word.
