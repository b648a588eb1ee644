// SNOW-V-GCM, NCA4 or NIA4 on Xsnowv and Zvkg, for one packet and for pairs.
#include "snow_seal.inc"

// NIA4 is NCA4 with its message as associated data. Offsets are in a job.
#if ONLY_MAC
#define SEAL        snow_nia4
#define JOB_BYTES   48
#define JOB_TAG     32
#elif POLYVAL
#define SEAL        snow_nca4_seal
#define JOB_BYTES   72
#define JOB_TAG     56
#else
#define SEAL        snow_snowv_gcm_seal
#define JOB_BYTES   64
#define JOB_TAG     56
#endif

#define TAG         a7
#define TAG_BYTES   t2

.macro store_tag tag, count, q, h, mask, sums
    .if POLYVAL
    bytes       \count
    .endif
    vse8.v      \mask, (\tag)
.endm

.macro prepare_one
    .if ONLY_MAC
    mv          TAG, a4
    mv          TAG_BYTES, a5
    li          BYTES, 0
    .elseif POLYVAL
    ld          TAG_BYTES, LENGTHS(sp)
    .endif
    store_lengths 0, AAD_BYTES, BYTES, next_step
    clear_secrets FIRST_TAG
.endm

// Its arguments are in snow.h.
.macro seal_one
    addi        sp, sp, -LENGTHS
    set_up_sealing
    start_sealing prepare_one
    seal        hash_first, , , , FIRST_TAG, FIRST
    finish_tags each_tag
    store_tag   TAG, TAG_BYTES, FIRST_TAG
    addi        sp, sp, LENGTHS
    ret
    end_of_paths
.endm
AT_ANY_VLEN SEAL, seal_one

#define FIELD(job, offset) JOB_BYTES * job + offset(JOBS)

.macro fetch_lengths_of job
    next_step; ld AAD_BYTES, FIELD(\job, 24)
    .if ONLY_MAC
    li          BYTES, 0
    .else
    next_step; ld BYTES, FIELD(\job, 48)
    .endif
    next_step
    next_step
    store_lengths (16 * \job), AAD_BYTES, BYTES, next_step
.endm

.macro prepare_pair
    fetch_lengths_of 1
    mv          a0, AAD_BYTES
    next_step; mv a1, BYTES
    fetch_lengths_of 0
    next_step; ld AAD, FIELD(0, 16)
    .if !ONLY_MAC
    next_step; ld IN, FIELD(0, 32)
    next_step; ld OUT, FIELD(0, 40)
    .endif
    clear_secrets FIRST_TAG
    ld          TAG, FIELD(0, JOB_TAG)
    clear_secrets SECOND_TAG
.endm

.macro second_aad
    ld          AAD, FIELD(1, 16)
.endm

.macro second_input
    .if !ONLY_MAC
    ld          IN, FIELD(1, 32)
    .endif
.endm

.macro second_output
    .if !ONLY_MAC
    ld          OUT, FIELD(1, 40)
    .endif
.endm

// void SEAL_PAIRS(const JOB *jobs, const JOB *end);
FUNCTION SEAL_PAIRS
    .set pair, 1
    .set job_bytes, JOB_BYTES
    addi        sp, sp, -LENGTHS
    mv          JOBS, a0
    mv          END_OF_JOBS, a1
    set_up_sealing
1:  start_sealing prepare_pair
    seal        hash_first, , , , FIRST_TAG, FIRST
    mv          AAD_BYTES, a0
    mv          BYTES, a1
    seal        hash_second, second_aad, second_input, second_output, SECOND_TAG, SECOND
    ld          a0, FIELD(1, JOB_TAG)
    .if POLYVAL
    ld          TAG_BYTES, FIELD(0, JOB_TAG + 8)
    ld          a1, FIELD(1, JOB_TAG + 8)
    .endif
    finish_tags each_tag
    addi        JOBS, JOBS, 2 * JOB_BYTES
    store_tag   TAG, TAG_BYTES, FIRST_TAG
    store_tag   a0, a1, SECOND_TAG
    bytes       CHUNK
    bne         JOBS, END_OF_JOBS, 1b
    addi        sp, sp, LENGTHS
    ret
    end_of_paths
END SEAL_PAIRS
