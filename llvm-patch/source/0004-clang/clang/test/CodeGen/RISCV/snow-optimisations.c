// RUN: %clang --target=riscv64 -march=rv64gc_xsnowsdr_xsnowv -O2 -S %s -o - \
// RUN:   | FileCheck %s
// RUN: %clang --target=riscv64 -mcpu=snow-inorder -O3 -S %s -o - \
// RUN:   | FileCheck %s
#include <riscv_snow.h>

// CHECK-LABEL: unused:
// CHECK-NOT: {{vset|snow\.}}
// CHECK: ret
void unused(vuint32m1_t x) { (void)__riscv_snow_vshuffle(x, 4); }

// CHECK-LABEL: repeated:
// CHECK: snow.vfsm.vv
// CHECK-NOT: snow.
// CHECK: ret
vuint32m1_t repeated(vuint32m1_t x, vuint32m1_t y, size_t vl) {
  return __riscv_vmul(__riscv_snow_vfsm(x, y, y, vl),
                      __riscv_snow_vfsm(x, y, y, vl), vl);
}

// CHECK-LABEL: one_vsetvli:
// CHECK: vsetvli zero, a0, e32, m1, ta, ma
// CHECK-NEXT: snow.vshuffle.v
// CHECK-NEXT: vxor.vv
// CHECK-NEXT: snow.vsigma.v
// CHECK-NEXT: ret
vuint32m1_t one_vsetvli(vuint32m1_t x, size_t vl) {
  return __riscv_snow_vsigma(__riscv_vxor(x, __riscv_snow_vshuffle(x, vl), vl),
                             vl);
}

// CHECK-LABEL: source_outlives_tied_use:
// CHECK: vmv1r.v
// CHECK: snow.vfsm.vv
vuint32m1_t source_outlives_tied_use(vuint32m1_t x, vuint32m1_t y) {
  return __riscv_vadd(__riscv_snow_vfsm(x, y, y, 4), x, 4);
}

// CHECK-LABEL: one_element_store:
// CHECK: vsetivli zero, 4, e32, m1
// CHECK-NEXT: snow.vshuffle.v
// CHECK-NEXT: vsetivli zero, 1, e32, m1
// CHECK-NEXT: vse32.v
void one_element_store(uint32_t *to, vuint32m1_t x) {
  __riscv_vse32(to, __riscv_snow_vshuffle(x, 4), 1);
}

// CHECK-LABEL: one_element_extract:
// CHECK: vsetivli zero, 8, e32, m2
// CHECK-NEXT: snow.vsvlfsr.vv
void one_element_extract(uint32_t *to, vuint32m2_t x) {
  *to = __riscv_vmv_x(__riscv_snow_vsvlfsr(x, x, 0, 8));
}

// CHECK-LABEL: shorter_move:
// CHECK: vsetivli zero, 4, e32, m1
// CHECK-NEXT: snow.vshuffle.v
// CHECK-NEXT: vsetivli zero, 1, e32, m1, tu
// CHECK-NEXT: vmv.v.v
vuint32m1_t shorter_move(vuint32m1_t old, vuint32m1_t x) {
  return __riscv_vmv_v_tu(old, __riscv_snow_vshuffle(x, 4), 1);
}

// CHECK-LABEL: merge:
// CHECK: snow.vshuffle.v {{v[0-9]+, v9$}}
// CHECK-NEXT: vmerge.vvm
vuint32m1_t merge(vbool32_t mask, vuint32m1_t old, vuint32m1_t x) {
  return __riscv_vmerge(old, __riscv_snow_vshuffle(x, 4), mask, 4);
}

// The same fold is right for an instruction that takes a mask.
// CHECK-LABEL: merge_maskable:
// CHECK: snow.vclmul16.vv v8, v9, v9, v0.t
// CHECK-NEXT: ret
vuint32m1_t merge_maskable(vbool32_t mask, vuint32m1_t old, vuint32m1_t x) {
  return __riscv_vmerge(old, __riscv_snow_vclmul16(x, x, 4), mask, 4);
}

// The instruction would trap if it were hoisted above the test of vl.
// CHECK-LABEL: guarded:
// CHECK-NOT: snow.
// CHECK: Loop Header
// CHECK: snow.vshuffle.v
void guarded(uint32_t *to, const volatile int *whole_groups, vuint32m1_t x,
             size_t vl) {
#pragma nounroll
  for (int i = 0; i < 100; i++)
    if (whole_groups[i])
      __riscv_vse32(to + 4 * i, __riscv_snow_vshuffle(x, vl), vl);
}
