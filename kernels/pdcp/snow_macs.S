// UIA2's sets, straight from PDCP jobs whose packets are in their outputs.
#include "snow_job.h"
#define JOB_KEY JOB_INTEGRITY_KEY
#include "uia2/snow_sets.inc"

.macro make_fresh x
    slli        \x, \x, 27
.endm

.macro load_message n, x
    ld          \x, FIELD(JOB_OUT)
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
    load_message \n, \x
    ld          \y, BIT_COUNTS + 8 * \n(sp)
.endm

.macro find_mac x, y
    srli        \y, \y, 3
    add         \x, \x, \y
.endm

.macro clear_spare place
.endm

HASH_SETS pdcp_hash_sets
