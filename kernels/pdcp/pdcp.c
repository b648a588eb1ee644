// PDCP on any implementation of UEA2 and UIA2.
#include "pdcp.h"

#include "uea2/uea2.h"
#include "uia2/uia2.h"

void* memset(void* to, int value, size_t bytes);

enum { MAC_BYTES = SNOW_PDCP_MAC_BYTES, AT_ONCE = 64 };  // packets

// It reads the packet in `out`.
INLINE snow_uia2_job integrity(const snow_pdcp_job* job, uint8_t* mac) {
  const size_t bits = 8 * (job->header_bytes + job->bytes);
  return (snow_uia2_job){
      job->integrity_key, job->count, job->bearer << 27, job->direction, job->out, bits, mac};
}

INLINE snow_uea2_job ciphering(const snow_pdcp_job* job, const uint8_t* in) {
  const size_t skipped = job->header_bytes, bits = 8 * (job->bytes + MAC_BYTES);
  return (snow_uea2_job){job->key,     job->count,         job->bearer, job->direction,
                         in + skipped, job->out + skipped, bits};
}

INLINE uint8_t* mac_of(const snow_pdcp_job* job) {
  return job->out + job->header_bytes + job->bytes;
}

INLINE void copy_header(const snow_pdcp_job* job) {
  if (job->in != job->out) copy_packet(job->out, job->in, job->header_bytes);
}

// One test on the whole MAC, so that the time does not tell how much of it was right.
INLINE int verdict(const snow_pdcp_job* job, const uint8_t computed[MAC_BYTES]) {
  uint8_t* const mac = mac_of(job);
  const uint64_t difference = concealed(load_be32(mac) ^ load_be32(computed));
  store_be32(mac, 0);
  if (difference == 0) return 0;
  memset(job->out + job->header_bytes, 0, job->bytes);
  return -1;
}

REPLACEABLE void snow_pdcp_protect(const uint8_t key[16], const uint8_t integrity_key[16],
                                   uint32_t count, uint32_t bearer, uint32_t direction,
                                   size_t header_bytes, const uint8_t* in, uint8_t* out,
                                   size_t bytes) {
  const snow_pdcp_job job = {key, integrity_key, count, bearer, direction, header_bytes,
                             in,  out,           bytes};
  const snow_uia2_job mac = integrity(&job, mac_of(&job));
  const snow_uea2_job cipher = ciphering(&job, out);
  pdcp_move_to_output(&job);
  uia2_alone(&mac);
  uea2_alone(&cipher);
}

int snow_pdcp_unprotect(const uint8_t key[16], const uint8_t integrity_key[16], uint32_t count,
                        uint32_t bearer, uint32_t direction, size_t header_bytes, const uint8_t* in,
                        uint8_t* out, size_t bytes) {
  const snow_pdcp_job job = {key, integrity_key, count, bearer, direction, header_bytes,
                             in,  out,           bytes};
  uint8_t computed[MAC_BYTES];
  const snow_uia2_job mac = integrity(&job, computed);
  const snow_uea2_job cipher = ciphering(&job, in);
  copy_header(&job);
  uea2_alone(&cipher);
  uia2_alone(&mac);
  return verdict(&job, computed);
}

// One array serves both batches in turn, which keeps the stack out of the packets' way in the
// cache.
typedef union {
  snow_uia2_job macs[AT_ONCE];
  snow_uea2_job ciphers[AT_ONCE];
} inner_jobs;

REPLACEABLE void snow_pdcp_protect_batch(const snow_pdcp_job* jobs, size_t count) {
  inner_jobs inner;
  for (size_t n; (n = smaller(count, AT_ONCE)); jobs += n, count -= n) {
    for (size_t i = 0; i < n; i++) {
      const snow_pdcp_job job = jobs[i];
      inner.macs[i] = integrity(&job, mac_of(&job));
      pdcp_move_to_output(&job);
    }
    snow_uia2_batch(inner.macs, n);
    for (size_t i = 0; i < n; i++) inner.ciphers[i] = ciphering(jobs + i, jobs[i].out);
    snow_uea2_batch(inner.ciphers, n);
  }
}

void snow_pdcp_unprotect_batch(const snow_pdcp_job* jobs, size_t count, int8_t* verdicts) {
  inner_jobs inner;
  uint8_t computed[AT_ONCE][MAC_BYTES];
  for (size_t n; (n = smaller(count, AT_ONCE)); jobs += n, count -= n, verdicts += n) {
    for (size_t i = 0; i < n; i++) {
      inner.ciphers[i] = ciphering(jobs + i, jobs[i].in);
      copy_header(jobs + i);
    }
    snow_uea2_batch(inner.ciphers, n);
    for (size_t i = 0; i < n; i++) inner.macs[i] = integrity(jobs + i, computed[i]);
    snow_uia2_batch(inner.macs, n);
    for (size_t i = 0; i < n; i++) verdicts[i] = (int8_t)verdict(jobs + i, computed[i]);
  }
}
