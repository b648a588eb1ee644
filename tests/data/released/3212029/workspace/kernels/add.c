#include <stddef.h>
#include <stdint.h>

void add(const uint8_t* key, uint32_t count, const uint8_t* in, uint8_t* out, size_t bytes) {
  for (size_t at = 0; at < bytes; at++) {
    out[at] = (uint8_t)(in[at] + *key + count);
  }
}
