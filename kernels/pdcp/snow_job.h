// Where snow_pdcp_job has its fields, for assembly.
#pragma once

#define JOB_BYTES 64
#define JOB_CIPHER_KEY 0
#define JOB_INTEGRITY_KEY 8
#define JOB_COUNT 16
#define JOB_HEADER_BYTES 32
#define JOB_IN 40
#define JOB_OUT 48
#define JOB_PAYLOAD_BYTES 56
