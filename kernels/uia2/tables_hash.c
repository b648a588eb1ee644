// UIA2's hash on scalar tables alone.
#include "tables.h"

uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits) {
  return multiply(uia2_evaluate_by_tables(p, message, bits) ^ bits, q);
}
