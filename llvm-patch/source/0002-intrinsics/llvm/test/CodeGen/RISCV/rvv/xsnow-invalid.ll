; RUN: not llc -mtriple=riscv64 -mattr=+xsnowv -O0 %s -o - 2>&1 | FileCheck %s
; RUN: not llc -mtriple=riscv64 -mattr=+xsnowv -O2 %s -o - 2>&1 | FileCheck %s

; CHECK: in function feature{{.*}}vshuffle.v needs the 'xsnowsdr' extension
define <vscale x 2 x i32> @feature(<vscale x 2 x i32> %x) {
  %r = call <vscale x 2 x i32> @llvm.riscv.snow.vshuffle.v(<vscale x 2 x i32> poison, <vscale x 2 x i32> %x, i64 4, i64 3)
  ret <vscale x 2 x i32> %r
}

; CHECK: in function bytes{{.*}}vsigma.v needs a register group of i32 elements
define <vscale x 8 x i8> @bytes(<vscale x 8 x i8> %x) {
  %r = call <vscale x 8 x i8> @llvm.riscv.snow.vsigma.v(<vscale x 8 x i8> poison, <vscale x 8 x i8> %x, i64 4, i64 3)
  ret <vscale x 8 x i8> %r
}

; CHECK: in function fixed{{.*}}vsigma.v needs a register group of i32 elements
define <4 x i32> @fixed(<4 x i32> %x) {
  %r = call <4 x i32> @llvm.riscv.snow.vsigma.v(<4 x i32> poison, <4 x i32> %x, i64 4, i64 3)
  ret <4 x i32> %r
}

; CHECK: in function too_long{{.*}}vsigma.v needs a register group of i32 elements
define <vscale x 32 x i32> @too_long(<vscale x 32 x i32> %x) {
  %r = call <vscale x 32 x i32> @llvm.riscv.snow.vsigma.v(<vscale x 32 x i32> poison, <vscale x 32 x i32> %x, i64 4, i64 3)
  ret <vscale x 32 x i32> %r
}

; CHECK: in function narrow_vl{{.*}}vsigma.v needs an i64 vl
define <vscale x 2 x i32> @narrow_vl(<vscale x 2 x i32> %x) {
  %r = call <vscale x 2 x i32> @llvm.riscv.snow.vsigma.v(<vscale x 2 x i32> poison, <vscale x 2 x i32> %x, i32 4, i32 3)
  ret <vscale x 2 x i32> %r
}

; CHECK: in function policy{{.*}}vsigma.v needs a policy from 0 to 3
define <vscale x 2 x i32> @policy(<vscale x 2 x i32> %x) {
  %r = call <vscale x 2 x i32> @llvm.riscv.snow.vsigma.v(<vscale x 2 x i32> poison, <vscale x 2 x i32> %x, i64 4, i64 4)
  ret <vscale x 2 x i32> %r
}

; CHECK: in function variant{{.*}}vsvxor.vv needs argument 5 to be from 0 to 2
define <vscale x 4 x i32> @variant(<vscale x 4 x i32> %x) {
  %r = call <vscale x 4 x i32> @llvm.riscv.snow.vsvxor.vv(<vscale x 4 x i32> %x, <vscale x 4 x i32> %x, <vscale x 4 x i32> %x, i32 1, i32 3, i64 8, i64 3)
  ret <vscale x 4 x i32> %r
}
