// RUN: %clang --target=riscv64 -march=rv64gc_xsnowv -fsyntax-only %s \
// RUN:   -Xclang -verify -Xclang -verify-ignore-unexpected=note -DMISUSE
// RUN: not %clang --target=riscv64 -march=rv64gc_xsnowv -S %s -o - 2>&1 \
// RUN:   | FileCheck %s --implicit-check-not=error:
#include <riscv_snow.h>

#ifdef MISUSE
void misuse(vuint32m2_t words, vuint8m2_t bytes, size_t variable) {
  __riscv_snow_vsigma_v_u32m2(bytes, 8); // expected-error {{incompatible type}}
  __riscv_snow_vsigma_v_u32m1(words, 8); // expected-error {{incompatible type}}
  __riscv_snow_vsigma(bytes, 8); // expected-error {{no matching function}}

  // expected-note@*:* 3 {{variant must be a constant from 0 to 2}}
  // expected-error@+1 {{no matching function}}
  __riscv_snow_vsvlfsr_vv_u32m2(words, words, 3, 8);
  // expected-error@+1 {{no matching function}}
  __riscv_snow_vsvlfsr_vv_u32m2(words, words, -1, 8);
  // expected-error@+1 {{no matching function}}
  __riscv_snow_vsvlfsr_vv_u32m2(words, words, variable, 8);
}
#endif

__attribute__((target("arch=+xsnowsdr"))) vuint32m1_t with(vuint32m1_t x) {
  return __riscv_snow_vshuffle_v_u32m1(x, 4);
}

vuint32m1_t without(vuint32m1_t x) {
  // CHECK: :[[@LINE+1]]:10: error: {{.*}} requires target feature 'xsnowsdr'
  return __riscv_snow_vshuffle_v_u32m1(x, 4);
}
