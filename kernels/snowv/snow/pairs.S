// A batch of SNOW-V on Xsnowv, two packets at a time. Needs VLEN 256 or more.
#include "stream.inc"

#define JOB_BYTES   40  // of snow_snowv_job

.macro fetch_texts
    next_step; ld IN, 16(JOBS)
    next_step; ld OUT, 24(JOBS)
    next_step; ld BYTES, 32(JOBS)
    next_step; ld a0, JOB_BYTES + 16(JOBS)
    next_step; ld a1, JOB_BYTES + 24(JOBS)
    next_step; ld a2, JOB_BYTES + 32(JOBS)
    next_step; addi JOBS, JOBS, 2 * JOB_BYTES
.endm

// void snowv_pairs(const snow_snowv_job *jobs, const snow_snowv_job *end);
FUNCTION snowv_pairs
    .set pair, 1
    .set job_bytes, JOB_BYTES
    mv          JOBS, a0
    mv          END_OF_JOBS, a1
    set_up_chunks
1:  start_streams , fetch_texts
    encrypt_text no_hash, FIRST
    mv          BYTES, a2
    mv          IN, a0
    mv          OUT, a1
    encrypt_text no_hash, SECOND
    bytes       CHUNK
    bne         JOBS, END_OF_JOBS, 1b
    ret
    end_of_paths
END snowv_pairs
