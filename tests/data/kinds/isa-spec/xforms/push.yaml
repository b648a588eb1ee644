format: 1
example:
  rs1: "00000010"
  ring: "1 2 3"
  result: "00000001"
  new_ring: "2 3 11"
  working: On paper.
