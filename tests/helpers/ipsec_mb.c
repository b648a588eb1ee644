// Intel's libipsec-mb behind plain functions, as an independent source of answers.
//
// It may run past the ends of buffers, so the caller pads them.
#include <intel-ipsec-mb.h>
#include <stdint.h>
#include <string.h>

static IMB_MGR* manager(void) {
  static IMB_MGR* shared;
  if (!shared) {
    shared = alloc_mb_mgr(0);
    init_mb_mgr_sse(shared);
  }
  return shared;
}

int uea2(const uint8_t* key, uint32_t count, uint8_t bearer, uint8_t direction, const uint8_t* in,
         uint8_t* out, uint32_t bytes) {
  snow3g_key_schedule_t schedule;
  _Alignas(16) uint8_t iv[16];
  IMB_SNOW3G_INIT_KEY_SCHED(manager(), key, &schedule);
  if (snow3g_f8_iv_gen(count, bearer, direction, iv)) return -1;
  IMB_SNOW3G_F8_1_BUFFER(manager(), &schedule, iv, in, out, bytes);
  return imb_get_errno(manager());
}

int uia2(const uint8_t* key, uint32_t count, uint32_t fresh, uint8_t direction, const uint8_t* in,
         uint32_t bits, uint8_t* mac) {
  snow3g_key_schedule_t schedule;
  _Alignas(16) uint8_t iv[16];
  IMB_SNOW3G_INIT_KEY_SCHED(manager(), key, &schedule);
  if (snow3g_f9_iv_gen(count, fresh, direction, iv)) return -1;
  IMB_SNOW3G_F9_1_BUFFER(manager(), &schedule, iv, in, bits, mac);
  return imb_get_errno(manager());
}

int eea3(const uint8_t* key, uint32_t count, uint8_t bearer, uint8_t direction, const uint8_t* in,
         uint8_t* out, uint32_t bytes) {
  _Alignas(16) uint8_t iv[16];
  if (zuc_eea3_iv_gen(count, bearer, direction, iv)) return -1;
  IMB_ZUC_EEA3_1_BUFFER(manager(), key, iv, in, out, bytes);
  return imb_get_errno(manager());
}

int eia3(const uint8_t* key, uint32_t count, uint8_t bearer, uint8_t direction, const uint8_t* in,
         uint32_t bits, uint32_t* mac) {
  _Alignas(16) uint8_t iv[16];
  if (zuc_eia3_iv_gen(count, bearer, direction, iv)) return -1;
  IMB_ZUC_EIA3_1_BUFFER(manager(), key, iv, in, bits, mac);
  return imb_get_errno(manager());
}

// SNOW-V, or SNOW-V-GCM if there is a place for the tag.
int snowv(const uint8_t* key, const uint8_t* iv, const uint8_t* aad, uint32_t aad_bytes,
          const uint8_t* in, uint8_t* out, uint32_t bytes, uint8_t* tag) {
  IMB_JOB* job = IMB_GET_NEXT_JOB(manager());
  memset(job, 0, sizeof *job);
  job->cipher_mode = tag ? IMB_CIPHER_SNOW_V_AEAD : IMB_CIPHER_SNOW_V;
  job->hash_alg = tag ? IMB_AUTH_SNOW_V_AEAD : IMB_AUTH_NULL;
  job->cipher_direction = IMB_DIR_ENCRYPT;
  job->chain_order = IMB_ORDER_CIPHER_HASH;
  job->enc_keys = job->dec_keys = key;
  job->key_len_in_bytes = 32;
  job->iv = iv;
  job->iv_len_in_bytes = 16;
  job->src = in;
  job->dst = out;
  job->msg_len_to_cipher_in_bytes = job->msg_len_to_hash_in_bytes = bytes;
  job->auth_tag_output = tag;
  job->auth_tag_output_len_in_bytes = tag ? 16 : 0;
  job->u.SNOW_V_AEAD.aad = aad;
  job->u.SNOW_V_AEAD.aad_len_in_bytes = aad_bytes;
  job = IMB_SUBMIT_JOB(manager());
  if (!job) job = IMB_FLUSH_JOB(manager());
  return job && job->status == IMB_STATUS_COMPLETED ? 0 : -1;
}
