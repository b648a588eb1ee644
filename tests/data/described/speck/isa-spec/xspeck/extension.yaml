format: 1
name: Xspeck
title: An instruction for Speck
opcode: custom-0
description: Half a round of Speck64, with a block in each lane.
rationale: Plain RVV has no rotation, so this half takes it five instructions.
instructions: [vspeck.vv]
