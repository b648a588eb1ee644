format: 1
name: Xkinds
title: One instruction of each kind
opcode: custom-1
description: Each treats its operands differently, so that a test notices two that change places.
rationale: They are only for tests.
immediates:
  amount: {bits: [29, 25]}
instructions: [radd, rrol, racc, rwide, imul, vmix.vx, vmix.vi, vmix.vs, vwide.vx, vpick.vi, vkey.vs]
