// SNOW-V on Xsnowv with a stream in each element group, with intrinsics. Needs V and Xsnowv.
#include "groups.h"

#include "step.h"

static const size_t kPartWords = (size_t)MAX_GROUPS * GROUP;

void snowv_initialise_groups(group_states* states, size_t streams, void* first_chunks) {
  const size_t vl = GROUP * streams;
  const vbool8_t high_halves =
      __riscv_vreinterpret_b8(__riscv_vmv_v_x_u8m1(0xF0, __riscv_vsetvlmax_e8m1()));
  vuint32m4_t lo = __riscv_vle32_v_u32m4(states->part[0][0], vl);
  vuint32m4_t hi = __riscv_vle32_v_u32m4(states->part[1][0], vl);
  vuint32m4_t old = __riscv_vmv_v_x_u32m4(OLD_FSM_BYTE * 0x01010101U, vl);
  vuint32m4_t fsm = __riscv_vmv_v_x_u32m4(0, vl);
  const vuint32m4_t key_low = __riscv_vmerge(hi, 0, high_halves, vl);
  const vuint32m4_t key_high = __riscv_vmerge(__riscv_vslidedown(hi, 4, vl), 0, high_halves, vl);
  INITIALISE(key_low, key_high, vl)
  if (first_chunks) {
    vuint32m4_t z = __riscv_vmv_v_x_u32m4(0, vl);
    ENCRYPT_CHUNK(z, vl);
    __riscv_vse32((uint32_t*)first_chunks, z, vl);
  }
  STORE_STATE(states->part[0][0], kPartWords, vl);
}

// With n groups in a register, an iteration makes n chunks for each of n streams. Transposing those
// leaves each register with one stream's keystream.

#define NEXT_CHUNKS(z)                          \
  vuint32m1_t z = __riscv_vmv_v_x_u32m1(0, vl); \
  ENCRYPT_CHUNK(z, vl)

INLINE void apply(vuint32m1_t z, stream_text text, size_t at) {
  const size_t bytes = __riscv_vsetvlmax_e8m1(), words = __riscv_vsetvlmax_e32m1();
  const vuint32m1_t plain = __riscv_vreinterpret_u32m1(__riscv_vle8_v_u8m1(text.in + at, bytes));
  __riscv_vse8(text.out + at, __riscv_vreinterpret_u8m1(__riscv_vxor(plain, z, words)), bytes);
}

void snowv_xor_groups(uint32_t* first_stream, const stream_text* texts, size_t iterations) {
  const size_t vl = __riscv_vsetvlmax_e32m1(), end = 4 * vl * iterations;
  LOAD_STATE(m1, first_stream, kPartWords, vl);
  const stream_text a = texts[0], b = texts[1];
  if (streams_in_register() == 2) {
    const vbool32_t low_group = __riscv_vmsltu(__riscv_vid_v_u32m1(vl), GROUP, vl);
    for (size_t at = 0; at < end; at += 4 * vl) {
      NEXT_CHUNKS(z0);
      NEXT_CHUNKS(z1);
      apply(__riscv_vslideup(z0, z1, GROUP, vl), a, at);
      apply(__riscv_vmerge(z1, __riscv_vslidedown(z0, GROUP, vl), low_group, vl), b, at);
    }
  } else {
    // Word 32a + 8b + c of the result is word 32b + 8a + c of the chunks.
    const stream_text c = texts[2], d = texts[3];
    const size_t all = __riscv_vsetvlmax_e32m4();
    const vuint32m4_t index = __riscv_vid_v_u32m4(all);
    const vuint32m4_t a_xor_b =
        __riscv_vand(__riscv_vxor(__riscv_vsrl(index, 2, all), index, all), 3 * GROUP, all);
    const vuint32m4_t transposed = __riscv_vxor(index, __riscv_vmul(a_xor_b, 5, all), all);
    for (size_t at = 0; at < end; at += 4 * vl) {
      NEXT_CHUNKS(z0);
      NEXT_CHUNKS(z1);
      NEXT_CHUNKS(z2);
      NEXT_CHUNKS(z3);
      const vuint32m4_t z =
          __riscv_vrgather(__riscv_vcreate_v_u32m1_u32m4(z0, z1, z2, z3), transposed, all);
      apply(__riscv_vget_u32m1(z, 0), a, at);
      apply(__riscv_vget_u32m1(z, 1), b, at);
      apply(__riscv_vget_u32m1(z, 2), c, at);
      apply(__riscv_vget_u32m1(z, 3), d, at);
    }
  }
  STORE_STATE(first_stream, kPartWords, vl);
}
