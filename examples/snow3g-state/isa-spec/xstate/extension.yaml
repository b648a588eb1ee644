format: 1
name: Xstate
title: SNOW 3G with its LFSR and its FSM in state registers
state: {lfsr: 512, fsm: 96}
immediates:
  mode: {bits: [26, 26], values: [keystream, initialisation]}
instructions: [state.clock, state.vclock.v]
