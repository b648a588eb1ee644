// An S-box is a gather from its 256 bytes and a column mix. With Zvkned, S1 is an AES round.
#include "vector_lanes.h"

#include "snow_tables.h"
#include "tables.h"

typedef vuint32m2_t words;

#define AS_BYTES __riscv_vreinterpret_u8m2
#define AS_WORDS __riscv_vreinterpret_u32m2

INLINE words rotate_right(words w, unsigned bits, size_t n) {
#ifdef __riscv_zvbb
  return __riscv_vror(w, bits, n);
#else
  return __riscv_vor(__riscv_vsrl(w, bits, n), __riscv_vsll(w, 32 - bits, n), n);
#endif
}

// Four registers hold the whole box from VLEN 512, and `parts` of it take turns below that. An
// index beyond a part gathers zero.
INLINE words look_up(const uint8_t box[256], words w, size_t parts, size_t n) {
  const size_t size = 256 / parts;
  vuint8m2_t found = __riscv_vundefined_u8m2();
  UNROLLED for (size_t i = 0; i < parts; i++) {
    const vuint8m2_t index = i ? __riscv_vxor(AS_BYTES(w), i * size, 4 * n) : AS_BYTES(w);
    const vuint8m2_t part = __riscv_vlmul_trunc_u8m2(__riscv_vrgather(
        __riscv_vle8_v_u8m4(box + i * size, size), __riscv_vlmul_ext_u8m4(index), 4 * n));
    found = i ? __riscv_vor(found, part, 4 * n) : part;
  }
  return AS_WORDS(found);
}

INLINE words mix(words s, uint8_t reduction, size_t n) {
  const words next = rotate_right(s, 8, n), pairs = __riscv_vxor(s, next, n);
  const words rest = __riscv_vxor(next, rotate_right(pairs, 16, n), n);
  const vuint8m2_t bytes = AS_BYTES(pairs);
  const vbool4_t overflows = __riscv_vmsgtu(bytes, 0x7F, 4 * n);
  const vuint8m2_t sum = __riscv_vxor(__riscv_vadd(bytes, bytes, 4 * n), AS_BYTES(rest), 4 * n);
  return AS_WORDS(__riscv_vxor_mu(overflows, sum, sum, reduction, 4 * n));
}

INLINE words s1(words w, size_t parts, size_t n) {
#ifdef __riscv_zvkned
  // Byte i of each group comes from byte 13i, which undoes ShiftRows.
  (void)parts;
  const vuint8m2_t place = __riscv_vid_v_u8m2(4 * n);
  const vuint8m2_t unshift = __riscv_vor(__riscv_vand(__riscv_vmul(place, 13, 4 * n), 15, 4 * n),
                                         __riscv_vand(place, 0xF0, 4 * n), 4 * n);
  return __riscv_vaesem_vv(AS_WORDS(__riscv_vrgather(AS_BYTES(w), unshift, 4 * n)),
                           __riscv_vmv_v_x_u32m2(0, n), n);
#else
  _Alignas(64) static const uint8_t box[256] = AES_BOX;
  return mix(look_up(box, w, parts, n), AES_REDUCTION, n);
#endif
}

INLINE words s2(words w, size_t parts, size_t n) {
  _Alignas(64) static const uint8_t box[256] = SQ_BOX;
  return mix(look_up(box, w, parts, n), SQ_REDUCTION, n);
}

// The LFSR's feedback, but for the s11 term.
INLINE words early_terms(words s0, words s2, size_t n) {
  const words offsets = __riscv_vand(__riscv_vsrl(s0, 22, n), 0x3FC, n);
  const words entries = __riscv_vluxei32(snow3g_tables[MUL_ALPHA], offsets, n);
  return __riscv_vxor(__riscv_vxor(__riscv_vsll(s0, 8, n), s2, n), entries, n);
}

INLINE words div_alpha_entries(words s11, size_t n) {
  const words offsets = __riscv_vand(__riscv_vsll(s11, 2, n), 0x3FC, n);
  return __riscv_vluxei32(snow3g_tables[DIV_ALPHA], offsets, n);
}

// With no `z`, these are initial clocks.
INLINE void run_clocks(lane_states* states, size_t n, uint32_t z[][LANE_WORDS], size_t count,
                       size_t parts) {
#define CELL(i) __riscv_vle32_v_u32m2(states->ring[(t + (i)) % 16], n)
  unsigned t = states->clocks;
  words r1 = __riscv_vle32_v_u32m2(states->fsm[0], n),
        r2 = __riscv_vle32_v_u32m2(states->fsm[1], n);
  words r3 = __riscv_vle32_v_u32m2(states->fsm[2], n), s15 = CELL(15);
  for (size_t i = 0; i < count; i++, t++) {
    const words s0 = CELL(0), s11 = CELL(11);
    const words f = __riscv_vxor(__riscv_vadd(s15, r1, n), r2, n);
    const words r = __riscv_vadd(r2, __riscv_vxor(r3, CELL(5), n), n);
    const words early = early_terms(s0, CELL(2), n);
    r3 = s2(r2, parts, n);
    const words entries = div_alpha_entries(s11, n);
    r2 = s1(r1, parts, n);
    r1 = r;
    s15 = __riscv_vxor(__riscv_vxor(early, __riscv_vsrl(s11, 8, n), n), entries, n);
    if (!z) s15 = __riscv_vxor(s15, f, n);
    __riscv_vse32(states->ring[t % 16], s15, n);
    if (z) __riscv_vsse32(&z[0][i], sizeof z[0], __riscv_vxor(f, s0, n), n);
  }
#undef CELL
  states->clocks = t;
  __riscv_vse32(states->fsm[0], r1, n);
  __riscv_vse32(states->fsm[1], r2, n);
  __riscv_vse32(states->fsm[2], r3, n);
}

NOINLINE void clock_lanes(lane_states* states, size_t lanes, uint32_t z[][LANE_WORDS],
                          size_t count) {
  const size_t n = (lanes + 3) & ~(size_t)3, part_bytes = __riscv_vsetvlmax_e8m4();  // whole groups
  if (part_bytes >= 256) {
    run_clocks(states, n, z, count, 1);
  } else if (part_bytes == 128) {
    run_clocks(states, n, z, count, 2);
  } else {
    run_clocks(states, n, z, count, 4);
  }
}

void snow3g_load_lane(lane_states* states, size_t lane, const uint8_t key[16],
                      const uint32_t iv[4]) {
  uint32_t s[16];
  snow3g_load_lfsr(s, key, iv);
  UNROLLED for (size_t i = 0; i < 16; i++) states->ring[i][lane] = s[i];
  UNROLLED for (size_t i = 0; i < 3; i++) states->fsm[i][lane] = 0;
}

void snow3g_initialise_lanes(lane_states* states, size_t lanes) {
  uint32_t discarded[MAX_LANES][LANE_WORDS];
  states->clocks = 0;
  clock_lanes(states, lanes, NULL, 32);
  clock_lanes(states, lanes, discarded, 1);
}

void snow3g_lane_words(lane_states* states, size_t lanes, uint32_t z[][LANE_WORDS], size_t count) {
  clock_lanes(states, lanes, z, count);
}
