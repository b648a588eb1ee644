// Each intrinsic of Xforms, in loops from which a careless compiler would move or drop it.
#include <riscv_form.h>
#include <stddef.h>

static void start(const uint32_t* words) {
  for (int i = 0; i < 3; i++) __riscv_form_restore_ring(words[i]);
  __riscv_form_restore_total(words[3]);
}

static void finish(uint32_t* words) {
  for (int i = 0; i < 3; i++) words[i] = __riscv_form_save_ring();
  words[3] = __riscv_form_save_total();
}

void registers(const uint32_t* x, uint32_t* y) {
  uint32_t a = x[0], b = x[1];
  y[0] = __riscv_form_into(a, b, x[2]);
  y[1] = __riscv_form_three(a, __riscv_form_three(b, a, b), x[2]);
  for (int i = 0; i < 3; i++) __riscv_form_fly(&a, &b, x[i]);
  const __riscv_pair32_t given = {a, b};
  const __riscv_pair32_t pair = __riscv_form_twin(__riscv_form_twin(given, a), x[3]);
  y[2] = pair.even, y[3] = pair.odd;
}

void state(const uint32_t* x, uint32_t* y) {
  start(x);
  for (int i = 0; i < 4; i++) {
    __riscv_form_push(5);  // its result is unused, and its operand never changes
    y[4 + i] = __riscv_form_peek();
  }
  finish(y);
}

// It loads what it has just stored, and stores over what it has just loaded.
void memory(const uint32_t* x, uint32_t* y) {
  start(x);
  uint32_t *to = y + 4, *summed = y + 4;
  for (int i = 0; i < 4; i++) {
    *to = x[i];
    const uint32_t* from = to;
    const uint32_t low = __riscv_form_lhpi(&from, 2), high = __riscv_form_lhpi(&from, -2);
    __riscv_form_swpi(&to, low + __riscv_form_lwx(x, i) + (from == to ? 3 * high : 0));
    __riscv_form_lsum(&summed);
    to[-1] += 1;
  }
  finish(y);
}

#if __riscv_xlen == 64
void floats(const float* x, float* y, uint64_t* z) {
  *y = __riscv_form_sign(x[0], x[1]);
  *z = __riscv_form_bits(x[0], *z);
}
#endif

#ifdef __riscv_vector
#define WIDENING(sew, wide)                                                                      \
  void widening##sew(const uint##sew##_t* x, uint##wide##_t* y, size_t vl) {                     \
    const vuint##sew##m2_t a = __riscv_vle##sew##_v_u##sew##m2(x, vl);                           \
    const vuint##sew##m2_t b =                                                                   \
        __riscv_form_vany(a, __riscv_vle##sew##_v_u##sew##m2(x + 1, vl), vl);                    \
    __riscv_vse##wide(y, __riscv_form_vwadd(__riscv_vle##wide##_v_u##wide##m4(y, vl), a, b, vl), \
                      vl);                                                                       \
  }
WIDENING(8, 16)
WIDENING(16, 32)
WIDENING(32, 64)

void narrowing(const uint32_t* x, uint16_t* y, size_t vl) {
  __riscv_vse16(y, __riscv_form_vnarrow_vx_u16m1(__riscv_vle32_v_u32m2(x, vl), 0x1234, vl), vl);
}

void groups(uint64_t* y) {
  const vuint64m8_t lanes = __riscv_form_vturn(__riscv_vle64_v_u64m8(y, 32), 32);
  __riscv_vse64(y, __riscv_form_vany(lanes, __riscv_form_vturn(lanes, 32), 32), 32);
}

void streams(const uint32_t* x, uint32_t* y) {
  start(x);
  for (int i = 0; i < 2; i++) {
    const vuint32m2_t words = __riscv_form_vstream_v_u32m2(12);
    __riscv_vse32(y + 4 + 12 * i, words, 12);
    __riscv_form_vfeed(words, 12);
  }
  finish(y);
}
#endif
