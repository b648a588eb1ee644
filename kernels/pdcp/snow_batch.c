// Protects a batch of PDCP packets on Xsnow3g, with no jobs of UIA2 or UEA2 in between.
#include "pdcp.h"
#include "snow_job.h"
#include "uea2/snow_slots.h"

_Static_assert(sizeof(snow_pdcp_job) == JOB_BYTES && offsetof(snow_pdcp_job, out) == JOB_OUT,
               "the assembly knows this layout");

enum { AT_ONCE = 16 };  // packets, which must stay in the cache from their MACs to their ciphers

void pdcp_hash_sets(const snow_pdcp_job* jobs, const snow_pdcp_job* end);
start_sets pdcp_start_sets;

NOINLINE void together(const snow_pdcp_job* jobs, size_t count) {
  feed progress;
  open_feed(&progress);
  for (size_t n; (n = smaller(count, AT_ONCE)); jobs += n, count -= n) {
    pdcp_hash_sets(jobs, jobs + n);
    progress.ahead = smaller(n, count - n) * sizeof *jobs;
    feed_sets(&progress, pdcp_start_sets, jobs, jobs + n);
  }
  drain(&progress);
}

void snow_pdcp_protect_batch(const snow_pdcp_job* jobs, size_t count) {
  const size_t taken = in_whole_sets(count, SET);
  if (taken) together(jobs, taken);
  for (const snow_pdcp_job* job = jobs + taken; job != jobs + count; job++) {
    snow_pdcp_protect(job->key, job->integrity_key, job->count, job->bearer, job->direction,
                      job->header_bytes, job->in, job->out, job->bytes);
  }
}
