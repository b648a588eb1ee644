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

START_SETS pdcp_start_sets
