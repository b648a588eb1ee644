format: 1
mnemonic: acme.xorrol
synopsis: XOR, and rotate left
encoding: {funct7: 0b0000000, funct3: 0b100}  # leave this out, and snowrv suggests a free one
sources:
  rs1: a word
  rs2: another word
immediates: [amount]
result: their XOR, rotated
longest_path: [1]  # a shifter is no S-box, adder or multiplier, so this states its steps
description: XORs two words, and rotates the result left by `amount` bits.
example:
  rs1: "80000001 000000ff"
  rs2: "00000002 0000000f"
  immediates: {amount: 8}
  result: "00000380 0000f000"
  working: In the first case the XOR is 80000003, whose top byte comes round to the bottom.
