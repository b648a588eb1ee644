# RUN: not llvm-mc -triple=riscv64 -mattr=+xsnowsdr,+xsnowv %s 2>&1 \
# RUN:   | FileCheck %s --implicit-check-not=error:

snow.vsvfsm.vv v2, v4, v6, 3
# CHECK: :[[@LINE-1]]:28: error: variant must be an integer from 0 to 2
snow.vsvfsm.vv v2, v4, v6, -1
# CHECK: :[[@LINE-1]]:28: error: variant must be an integer from 0 to 2
snow.vsvfsm.vv v2, v4, v6, label
# CHECK: :[[@LINE-1]]:28: error: variant must be an integer from 0 to 2
snow.vsvxor.vv v2, v4, v6, 2, 0
# CHECK: :[[@LINE-1]]:28: error: half must be an integer from 0 to 1
snow.vsvxor.vv v2, v4, v6, 0
# CHECK: :[[@LINE-1]]:1: error: too few operands for instruction
snow.vshuffle.v a0, v1
# CHECK: :[[@LINE-1]]:17: error: invalid operand for instruction
snow.vfsm.vv v1, v2, v3, v0.t
# CHECK: :[[@LINE-1]]:26: error:
snow.vclmul16.vv v1, v2, v3, v1.t
# CHECK: :[[@LINE-1]]:30: error: operand must be v0.t
snow.vclmul16.vv v0, v2, v3, v0.t
# CHECK: :[[@LINE-1]]:18: error: the destination vector register group cannot overlap the mask register

# Every other overlap is allowed.
snow.vfsm.vv v0, v0, v0
snow.vclmul16.vv v0, v0, v0
