// Counts the primes below 100,000, as many times as its argument says.
#include <stdio.h>
#include <stdlib.h>

enum { LIMIT = 100000 };
static unsigned char last_struck[LIMIT];

int main(int argc, char** argv) {
  const long rounds = argc > 1 ? strtol(argv[1], NULL, 10) : 1;
  int primes = 0;
  for (long round = 1; round <= rounds; ++round) {
    primes = 0;
    for (int n = 2; n < LIMIT; ++n) {
      if (last_struck[n] == (unsigned char)round) continue;
      ++primes;
      for (int multiple = 2 * n; multiple < LIMIT; multiple += n) last_struck[multiple] = round;
    }
  }
  printf("%d\n", primes);
  return primes != 9592;
}
