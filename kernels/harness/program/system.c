// What picolibc leaves to an operating system, as Linux's system calls. spike-ext/host answers
// them. Each function is weak, so a program may bring its own.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

#include "streams.h"

#define WEAK __attribute__((weak))

enum {
  MAKE_FOLDER = 34,
  REMOVE = 35,
  TRUNCATE = 46,
  ACCESS = 48,
  OPEN = 56,
  CLOSE = 57,
  SEEK = 62,
  READ = 63,
  WRITE = 64,
  STATUS_BY_NAME = 79,
  SLEEP = 101,
  CLOCK = 113,
  CLOCK_RESOLUTION = 114,
  BREAK = 214,
  RENAME = 276,
  RANDOM = 278,
};

enum {
  HERE = -100,
  LINUX_EXCLUSIVE = 0200,
  LINUX_REMOVE_FOLDER = 0x200,
  LINUX_PROCESSOR_CLOCK = 2
};
enum { MICROSECONDS = 1000000 };

static long raw_call(long number, long first, long second, long third, long fourth) {
  register long a0 __asm__("a0") = first, a1 __asm__("a1") = second, a2 __asm__("a2") = third;
  register long a3 __asm__("a3") = fourth, a7 __asm__("a7") = number;
  __asm__ volatile("ecall" : "+r"(a0) : "r"(a1), "r"(a2), "r"(a3), "r"(a7) : "memory");
  return a0;
}

static long checked(long result) {
  if (result >= 0) return result;
  errno = (int)-result;
  return -1;
}

#define CALL(number, a, b, c, d) \
  checked(raw_call(number, (long)(a), (long)(b), (long)(c), (long)(d)))

WEAK int open(const char* path, int flags, ...) {
  const int same = flags & (O_ACCMODE | O_CREAT | O_TRUNC | O_APPEND);
  return (int)CALL(OPEN, HERE, path, same | (flags & O_EXCL ? LINUX_EXCLUSIVE : 0), 0);
}

WEAK int close(int file) {
  harness_forget_stream(file);
  return (int)CALL(CLOSE, file, 0, 0, 0);
}

WEAK ssize_t read(int file, void* to, size_t size) { return CALL(READ, file, to, size, 0); }
WEAK ssize_t write(int file, const void* from, size_t size) {
  return CALL(WRITE, file, from, size, 0);
}
WEAK off_t lseek(int file, off_t offset, int whence) { return CALL(SEEK, file, offset, whence, 0); }
WEAK int ftruncate(int file, off_t size) { return (int)CALL(TRUNCATE, file, size, 0, 0); }
WEAK int access(const char* path, int mode) { return (int)CALL(ACCESS, HERE, path, mode, 0); }
WEAK int unlink(const char* path) { return (int)CALL(REMOVE, HERE, path, 0, 0); }
WEAK int rmdir(const char* path) { return (int)CALL(REMOVE, HERE, path, LINUX_REMOVE_FOLDER, 0); }
WEAK int mkdir(const char* path, mode_t mode) {
  return (int)CALL(MAKE_FOLDER, HERE, path, mode, 0);
}
WEAK int rename(const char* from, const char* to) {
  return (int)CALL(RENAME, HERE, from, HERE, to);
}
WEAK int getentropy(void* to, size_t size) { return CALL(RANDOM, to, size, 0, 0) < 0 ? -1 : 0; }

WEAK int isatty(int file) {
  (void)file;
  errno = ENOTTY;
  return 0;
}

// With an empty path, it describes the open file `from`.
static int describe(int from, const char* path, struct stat* status) {
  enum { NUMBER = 1, MODE = 2, SIZE = 6, FIELDS = 16 };
  uint64_t fields[FIELDS] = {0};
  if (CALL(STATUS_BY_NAME, from, path, fields, 0) < 0) return -1;
  *status = (struct stat){.st_ino = fields[NUMBER],
                          .st_mode = (uint32_t)fields[MODE],
                          .st_nlink = 1,
                          .st_size = (off_t)fields[SIZE],
                          .st_blksize = BUFSIZ};
  return 0;
}

WEAK int stat(const char* path, struct stat* status) { return describe(HERE, path, status); }
WEAK int fstat(int file, struct stat* status) { return describe(file, "", status); }

WEAK void* sbrk(ptrdiff_t bytes) {
  const long before = raw_call(BREAK, 0, 0, 0, 0);
  raw_call(BREAK, before + bytes, 0, 0, 0);
  return (void*)before;  // NOLINT(performance-no-int-to-ptr)
}

// No signal ever comes.
WEAK int sigprocmask(int how, const sigset_t* blocked, sigset_t* before) {
  (void)how, (void)blocked;
  if (before) *before = 0;
  return 0;
}

static struct timespec ask_time(long number, clockid_t clock) {
  const int is_processors = clock == CLOCK_PROCESS_CPUTIME_ID || clock == CLOCK_THREAD_CPUTIME_ID;
  int64_t fields[2] = {0};
  CALL(number, is_processors ? LINUX_PROCESSOR_CLOCK : 0, fields, 0, 0);
  return (struct timespec){(time_t)fields[0], (long)fields[1]};
}

WEAK int clock_gettime(clockid_t clock, struct timespec* now) {
  *now = ask_time(CLOCK, clock);
  return 0;
}

WEAK int clock_getres(clockid_t clock, struct timespec* step) {
  if (step) *step = ask_time(CLOCK_RESOLUTION, clock);
  return 0;
}

WEAK int gettimeofday(struct timeval* now, void* zone) {
  (void)zone;
  const struct timespec exact = ask_time(CLOCK, CLOCK_REALTIME);
  *now = (struct timeval){exact.tv_sec, exact.tv_nsec / 1000};
  return 0;
}

// picolibc's clock() returns these ticks.
WEAK clock_t times(struct tms* used) {
  _Static_assert(CLOCKS_PER_SEC == MICROSECONDS, "a tick is a microsecond");
  const struct timespec now = ask_time(CLOCK, CLOCK_PROCESS_CPUTIME_ID);
  *used = (struct tms){.tms_utime = now.tv_sec * MICROSECONDS + now.tv_nsec / 1000};
  return used->tms_utime;
}

WEAK int nanosleep(const struct timespec* span, struct timespec* left) {
  (void)left;
  const int64_t fields[2] = {span->tv_sec, span->tv_nsec};
  return (int)CALL(SLEEP, fields, 0, 0, 0);
}

WEAK int usleep(useconds_t span) {
  const struct timespec exact = {(time_t)(span / MICROSECONDS), (long)(span % MICROSECONDS) * 1000};
  return nanosleep(&exact, NULL);
}

WEAK unsigned sleep(unsigned seconds) { return nanosleep(&(struct timespec){seconds, 0}, NULL); }
