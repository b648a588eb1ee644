// words IN OUT [TEXT...]: counts the words of IN and of its input. It needs -I and -DTITLE.
#include <ctype.h>
#include <stdio.h>
#include <tally.h>

static int count_words(FILE* from, FILE* copy) {
  int words = 0, was_space = 1;
  for (int letter = 0; (letter = fgetc(from)) != EOF; was_space = isspace(letter)) {
    words += was_space && !isspace(letter);
    fputc(toupper(letter), copy);
  }
  return words;
}

int main(int argc, char** argv) {
  FILE *in = fopen(argv[1], "r"), *out = fopen(argv[2], "w");
  if (!in || !out) return 2;
  const int in_file = count_words(in, out);
  printf("%s: %d and %d\n", TITLE, in_file, count_words(stdin, out));
  for (int i = 3; i < argc; ++i) fprintf(stderr, "[%s]", argv[i]);
  fclose(out);

  char line[MOST_WORD_BYTES] = "";
  out = fopen(argv[2], "r+");
  if (!out || fseek(out, 4, SEEK_SET) != 0 || !fgets(line, sizeof line, out)) return 3;
  printf("%ld %s", ftell(out), line);
  fclose(out);
  out = fopen(argv[2], "a");
  return !out || fputs("never closed", out) < 0;
}
