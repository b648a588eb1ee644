// Sixteen vectors that act as a shift register. C has no arrays of vectors, so they are the
// variables s0 to s15; in a loop unrolled sixteen times, the compiler shifts by renaming.
#pragma once

#define EACH_CELL(X) \
  X(0) X(1) X(2) X(3) X(4) X(5) X(6) X(7) X(8) X(9) X(10) X(11) X(12) X(13) X(14) X(15)

#define SHIFT_IN(cell)                                                                        \
  (s0 = s1, s1 = s2, s2 = s3, s3 = s4, s4 = s5, s5 = s6, s6 = s7, s7 = s8, s8 = s9, s9 = s10, \
   s10 = s11, s11 = s12, s12 = s13, s13 = s14, s14 = s15, s15 = (cell))
