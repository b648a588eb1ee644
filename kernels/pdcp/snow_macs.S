// UIA2's sets, straight from PDCP jobs. Each packet ends up in its output, with its MAC after it.
#include "snow_job.h"
#define JOB_KEY JOB_INTEGRITY_KEY
#include "uia2/snow_sets.inc"

.macro make_fresh x, y
    slli        \x, \x, 27
.endm

.macro load_message n, x
    ld          \x, FIELD(JOB_IN)
.endm

.macro fetch_length n, x, y
    ld          \x, FIELD(JOB_HEADER_BYTES)
    ld          \y, FIELD(JOB_PAYLOAD_BYTES)
.endm

.macro find_length x, y
    add         \x, \x, \y
    slli        BITS, \x, 3
.endm

.macro fetch_mac n, x, y
    ld          \x, FIELD(JOB_OUT)
    ld          \y, BIT_COUNTS + 8 * \n(sp)
.endm

.macro find_mac x, y
    srli        \y, \y, 3
    add         \x, \x, \y
.endm

.macro clear_spare place
.endm

.macro copy_message n, group, lmul
    ld          t0, FIELD(JOB_IN)
    ld          t1, FIELD(JOB_OUT)
    bne         t0, t1, .Lapart\@
.Lcopied\@:
    .subsection 1
.Lapart\@:
    ld          BITS, BIT_COUNTS + 8 * \n(sp)
    srli        BITS, BITS, 3
8:  vsetvli     TAIL, BITS, e8, \lmul, ta, ma
    vle8.v      \group, (t0)
    sub         BITS, BITS, TAIL
    add         t0, t0, TAIL
    vse8.v      \group, (t1)
    add         t1, t1, TAIL
    bnez        BITS, 8b
    words
    j           .Lcopied\@
    .previous
.endm

HASH_SETS pdcp_hash_sets
