// The standard streams, and the flushing of open files, which picolibc lacks.
#include "streams.h"

#include <semihost.h>
#include <stdio-bufio.h>
#include <stdio.h>
#include <unistd.h>

enum { MOST_OPEN = 1024 };

// Output has no buffer, so nothing is lost in a fault.
static int put_error(char letter, FILE* stream) {
  (void)stream;
  write(STDERR_FILENO, &letter, 1);
  return (unsigned char)letter;
}

static char input_buffer[BUFSIZ];
static struct __file_bufio input =
    FDEV_SETUP_BUFIO(STDIN_FILENO, input_buffer, BUFSIZ, read, write, lseek, close, __SRD, 0);
// NOLINTBEGIN(misc-non-copyable-objects): picolibc's streams are defined so
static FILE output = FDEV_SETUP_STREAM(sys_semihost_putc, NULL, NULL, _FDEV_SETUP_WRITE);
static FILE error = FDEV_SETUP_STREAM(put_error, NULL, NULL, _FDEV_SETUP_WRITE);
// NOLINTEND(misc-non-copyable-objects)

__attribute__((weak)) FILE* const stdin = &input.xfile.cfile.file;
__attribute__((weak)) FILE* const stdout = &output;
__attribute__((weak)) FILE* const stderr = &error;

// picolibc 1.8's own loses a last line that has no newline.
__attribute__((weak)) char* fgets(char* line, int size, FILE* stream) {
  int length = 0, letter = 0;
  while (length < size - 1 && letter != '\n' && (letter = fgetc(stream)) != EOF) {
    line[length++] = (char)letter;
  }
  if (size <= 0 || (letter == EOF && (length == 0 || ferror(stream)))) return NULL;
  line[length] = '\0';
  return line;
}

// The linker sends every call of fdopen and of fflush here.
FILE* opened_by_library(int file, const char* mode) __asm__("__real_fdopen");
int flushed_by_library(FILE* stream) __asm__("__real_fflush");
FILE* open_stream(int file, const char* mode) __asm__("__wrap_fdopen");
int flush_stream(FILE* stream) __asm__("__wrap_fflush");

static FILE* open_streams[MOST_OPEN];  // by descriptor
static int (*flush_at_exit)(FILE*);    // set on first use, so that other programs link none of this

FILE* open_stream(int file, const char* mode) {
  FILE* const stream = opened_by_library(file, mode);
  if ((unsigned)file < MOST_OPEN) open_streams[file] = stream;
  flush_at_exit = flush_stream;
  return stream;
}

void harness_forget_stream(int file) {
  if ((unsigned)file < MOST_OPEN) open_streams[file] = NULL;
}

int flush_stream(FILE* stream) {
  if (stream) return flushed_by_library(stream);
  int result = 0;
  for (int file = 0; file < MOST_OPEN; ++file) {
    if (open_streams[file]) result |= flushed_by_library(open_streams[file]);
  }
  return result;
}

__attribute__((destructor(101), section(".harness"))) static void flush_all(void) {
  if (flush_at_exit) flush_at_exit(NULL);
}
