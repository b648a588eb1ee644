format: 1
name: Xfound
instructions:
  - found.s2.xor
  - found.s1.xor
  - found.divalpha.xor
  - found.xor.swap
