// UEA2's sets, straight from PDCP jobs whose packets and MACs are in their outputs.
#include "snow_job.h"
#define JOB_KEY JOB_CIPHER_KEY
#include "uea2/snow_start.inc"

.macro load_input n, x
    ld          \x, FIELD(JOB_OUT)
.endm

.macro load_output n, x
    load_input  \n, \x
.endm

.macro load_length n, x
    ld          \x, FIELD(JOB_PAYLOAD_BYTES)
.endm

.macro length_to_bytes n, x
    addi        \x, \x, 4               // the MAC
.endm

.macro load_skipped n
    ld          t1, FIELD(JOB_HEADER_BYTES)
.endm

.macro skip x
    add         \x, \x, t1
.endm

// The rest prefetch for the job \n after AHEAD, with loads to x0, for which nothing waits.
#define LATER(offset) JOB_BYTES * \n + offset(AHEAD)

// Its packet's first two lines, from which the core's own prefetcher goes on.
.macro prefetch_packet n, step
    .if \step == 0
    ld          s1, LATER(JOB_PAYLOAD_BYTES)
    .elseif \step == 1
    ld          s2, LATER(JOB_IN)
    .elseif \step == 2
    srli        s1, s1, 1
    .elseif \step == 3
    minu        s1, s1, CHUNK
    lb          zero, (s2)
    .elseif \step == 4
    sh1add      s1, s1, s2
    .else
    lb          zero, (s1)
    .endif
.endm

.macro prefetch_keys n, step
    .if \step == 0
    ld          s1, LATER(JOB_CIPHER_KEY)
    ld          s2, LATER(JOB_INTEGRITY_KEY)
    .else
    lb          zero, (s1)
    lb          zero, (s2)
    .endif
.endm

START_SETS pdcp_start_sets
