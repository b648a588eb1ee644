# RUN: llvm-mc -triple=riscv64 -filetype=obj %s | llvm-objdump -d --no-print-imm-hex - | FileCheck %s

# The object's attribute is enough for the disassembler, and the extensions imply V.
.attribute arch, "rv64i_xsnowsdr_xsnowv"
vsetivli zero, 8, e32, m2, ta, ma
# CHECK: vsetivli

.insn 0x0a43212b
# CHECK-NEXT: snow.vsvfsm.vv v2, v4, v6, 2

# Variant 3.
.insn 0x0e43212b
# CHECK-NEXT: <unknown>

# A mask on an element-group instruction.
.insn 0x0843212b
# CHECK-NEXT: <unknown>

.insn 0x0640210b
# CHECK-NEXT: snow.vshuffle.v v2, v4

# A vs1 field where there is no vs1.
.insn 0x0640a10b
# CHECK-NEXT: <unknown>
