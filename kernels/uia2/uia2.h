// What each implementation of UIA2 provides.
#pragma once

#include "common/bytes.h"
#include "field.h"

// Evaluates the message's 64-bit blocks as a polynomial at p, adds `bits`, and multiplies by q.
uint64_t uia2_hash(uint64_t p, uint64_t q, const uint8_t* message, size_t bits);

// The last block, padded with zeros, of a message whose length is not a multiple of 64 bits.
INLINE uint64_t uia2_partial_block(const uint8_t* message, size_t bits) {
  const uint8_t* const start = message + bits / 64 * 8;
  uint64_t block = 0;
  for (size_t at = 0; at < bits % 64; at += 8) block |= (uint64_t)start[at / 8] << (56 - at);
  return block & ~(UINT64_MAX >> bits % 64);
}
