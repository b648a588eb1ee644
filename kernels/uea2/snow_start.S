// The start of a UEA2 batch on Xsnow3g's eight-clock instructions.
#define JOB_BYTES   48  // of snow_uea2_job
#define JOB_KEY     0
#define JOB_COUNT   8
#include "snow_start.inc"

.macro load_input n, x
    ld          \x, FIELD(24)
.endm

.macro load_output n, x
    ld          \x, FIELD(32)
.endm

.macro load_length n, x
    ld          \x, FIELD(40)
.endm

.macro length_to_bytes n, x
    or          ANY_BITS, ANY_BITS, \x
    addi        \x, \x, 7
    srli        \x, \x, 3
.endm

.macro load_skipped n
.endm

.macro skip x
.endm

.macro prefetch_packet n, step
.endm

.macro prefetch_keys n, step
.endm

START_SETS uea2_start_sets
