// Lets a kernel call printf while it is being debugged. snowrv shows the text, even after a fault.
#pragma once

#include_next <stdio.h>

// A hint that does nothing on hardware, and that the simulator's monitor watches for.
static int harness_print(char character, FILE* stream) {
  (void)stream;
  __asm__ volatile("slti zero, %0, 0x7DB" : : "r"(character));
  return (unsigned char)character;
}

static const FILE harness_stream = FDEV_SETUP_STREAM(harness_print, NULL, NULL, _FDEV_SETUP_WRITE);
__attribute__((weak)) FILE* const stdout = (FILE*)&harness_stream;
__attribute__((weak)) FILE* const stderr = (FILE*)&harness_stream;
