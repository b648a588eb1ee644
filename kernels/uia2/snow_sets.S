// A batch of UIA2 on Xsnow3g.
#define JOB_BYTES   48  // of snow_uia2_job
#define JOB_KEY     0
#define JOB_COUNT   8
#include "snow_sets.inc"

.macro make_fresh x, y
    give_sign   \y, \x
.endm

.macro load_message n, x
    ld          \x, FIELD(24)
.endm

.macro fetch_length n, x, y
    ld          \y, FIELD(32)
.endm

.macro find_length x, y
    addi        \x, \y, 7
    mv          BITS, \y
    srli        \x, \x, 3
.endm

.macro fetch_mac n, x, y
    ld          \x, FIELD(40)
.endm

.macro find_mac x, y
.endm

.macro clear_spare place
    clear_spare_bits \place, BITS, TAIL
.endm

.macro copy_message n, group, lmul
.endm

HASH_SETS uia2_hash_sets
