// posix IN: more of Linux, with the result of each step printed, to be compared with QEMU's.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#define SHOW(step) show(#step, (errno = 0, (long)(step)))

static void show(const char* step, long result) {
  printf("%s = %ld, errno %d\n", step, result, result < 0 ? errno : 0);
}

static void list(const char* folder) {
  struct dirent** names = NULL;
  const int count = scandir(folder, &names, NULL, alphasort);
  for (int i = 0; i < count; ++i) printf("%s %d\n", names[i]->d_name, names[i]->d_type);
}

static void use_files(const char* in) {
  struct stat status = {0};
  char text[16] = "";
  SHOW(stat(in, &status) ?: status.st_size);
  SHOW(stat(".", &status) ?: S_ISDIR(status.st_mode));
  SHOW(open("absent", O_RDONLY));
  SHOW(open("absent/file", O_WRONLY | O_CREAT, 0644));
  SHOW(open(in, O_WRONLY | O_CREAT | O_EXCL, 0644));
  SHOW(open(".", O_WRONLY));
  SHOW(mkdir("made", 0755));
  SHOW(mkdir("made", 0755));
  const int file = open("made/first", O_RDWR | O_CREAT, 0644), copy = dup(file);
  SHOW(writev(file, (struct iovec[]){{"one ", 4}, {"two", 3}}, 2));
  SHOW(lseek(copy, 3, SEEK_CUR));
  SHOW(write(file, "three", 5));
  SHOW(pread(file, text, sizeof text - 1, 4));
  SHOW(ftruncate(file, 12));
  SHOW(rename("made/first", "made/../second"));
  SHOW(close(file));
  SHOW(write(file, "x", 1));
  SHOW(write(copy, "!", 1));
  SHOW(rename(in, "made/moved"));
  SHOW(rmdir("made"));
  list("."), list("made");
  SHOW(chdir("made"));
  SHOW(access("moved", R_OK));
  const char* const mapped = mmap(NULL, 7, PROT_READ, MAP_PRIVATE, open("moved", O_RDONLY), 0);
  printf("%s %.7s\n", text, mapped);
  FILE* const scratch = tmpfile();
  if (scratch)
    SHOW(fputs("kept", scratch) >= 0 && !fseek(scratch, 1, SEEK_SET) ? fgetc(scratch) : 0);
}

// Large blocks are mapped. Memory that is used again must hold zeros.
static void use_memory(void) {
  long sum = 0;
  for (size_t size = 100000; size < 3000000; size *= 3) {
    for (int again = 0; again < 2; ++again) {
      volatile char* const block = calloc(size, 1);
      for (size_t at = 0; block && at < size; at += 4001) sum += block[at]++;
      free((char*)block);
    }
  }
  SHOW(sum);
}

int main(int argc, char** argv) {
  if (argc != 2) return 2;
  use_memory();
  use_files(argv[1]);
}
