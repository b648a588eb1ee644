// Each program takes a seed as its argument, makes its input from that, and prints its result.
#pragma once

#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define TIMED __attribute__((noinline))

static inline void fill(void* buffer, size_t bytes, int argc, char** argv) {
  uint32_t state = argc > 1 ? strtoul(argv[1], NULL, 0) : 0;
  for (size_t i = 0; i < bytes; i++) {
    state = state * 1664525 + 1013904223;
    ((uint8_t*)buffer)[i] = state >> 24;
  }
}

static inline void print_hex(const void* buffer, size_t bytes) {
  for (size_t i = 0; i < bytes; i++) printf("%02x", ((const uint8_t*)buffer)[i]);
  putchar('\n');
}
