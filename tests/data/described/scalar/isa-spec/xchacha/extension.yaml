format: 1
name: Xchacha
title: An instruction for ChaCha
opcode: custom-0
description: The XOR and the rotation that follow each of ChaCha's additions.
rationale: A quarter round takes eight instructions instead of twelve.
immediates:
  amount: {bits: [29, 25]}  # within funct7
instructions: [xorrol]
