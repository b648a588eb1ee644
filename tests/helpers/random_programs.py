"""Seeded C programs with no undefined behaviour, in which much overflows, shifts and aliases."""

from random import Random

TYPES = [f"{sign}int{bits}_t" for sign in ("u", "") for bits in (8, 16, 32, 32, 64)]

_MAIN = """
static uint64_t state;
#pragma clang optimize off
static uint64_t next(void) {
  state = state * 6364136223846793005ULL + 1442695040888963407ULL;
  const uint64_t edges[] = {0, 1, -1, 0x7F, 0x80, 0x7FFF, 0x8000, 0x7FFFFFFF, 0x80000000};
  return state >> 62 ? state ^ state >> 29 : edges[(state >> 40) %% 9];
}

int main(int argc, char** argv) {
  state = atoi(argv[1]);
%s}
"""
_CALL = """  {
    static %(type)s data[160];
    uint64_t digest = 0;
    for (int shift = 0; shift < 80; shift += 1 + 3 * shift) {
      for (int i = 0; i < 160; i++) data[i] = next();
      digest += %(name)s(data + shift, data, data + shift / 2, 67, next());
      for (int i = 0; i < 160; i++) digest = digest * 1000003 + (data[i] ^ digest >> 31);
    }
    printf("%%lx %%lx\\n", (unsigned long)(digest >> 32), (unsigned long)(uint32_t)digest);
  }
"""


class _Writer:
    def __init__(self, seed):
        self.random = Random(seed)

    def number(self):
        choice = self.random.choice
        return choice([choice([1, 3, 7, 15, 255, 1000, 0xFFFF]), self.random.getrandbits(32)])

    def expression(self, names, depth, is_plain):
        """A plain one stays within what a loop is vectorised for."""
        choice = self.random.choice
        if depth == 0:
            return choice([*names, *names, f"{self.number()}U"])
        a, b, c = (self.expression(names, choice([0, depth - 1]), is_plain) for _ in range(3))
        n, kind = self.random.randrange(1, 32), choice(TYPES)
        forms = [
            *(f"{a} {operator} {b}" for operator in "+-^&|+^"),
            f"{a} * {choice([b, f'{self.number()}U'])}",
            f"{a} << {n}",
            f"{a} >> {n}",
            f"(int32_t){a} >> {n}",
            f"(int32_t){a} >> ({b} & 31)",
            f"rotate({a}, {choice([n, b])})",
            f"({kind}){a}",
            f"({kind}){a} {choice(['<', '>=', '=='])} ({kind}){b} ? {c} : {choice([a, b])}",
            f"(int64_t)(int32_t){a} * (int32_t){b} >> {n + 1}",
        ]
        others = [
            f"words[{a} >> {n} & 15]",
            f"bytes.rows[{n % 2}][{a} % 8]",
            f"(words + 8)[(int32_t){a} >> 29]",
            f"(int32_t){a} {choice('/%')} {n + 1}",
            f"{a} {choice('/%')} {n + 2}U",
            f"(int16_t){a} * (int8_t){b} + (int16_t){c}",
            f"__builtin_{choice(['bswap32', 'bitreverse32', 'popcount'])}({a})",
            f"__builtin_{choice(['clz', 'ctz'])}({a} | {1 << n}U)",
            f"abs((int16_t){a})",
            f"((uint64_t){a} << 32 | {b}) >> {n}",
            f"-{a} ^ ~{b}",
        ]
        return f"((uint32_t)({choice(forms if is_plain else forms + others)}))"

    def function(self, name, kind, is_plain):
        names, lines = ["a", "b"], []

        def value():
            return self.expression(self.random.sample(names, 2), 3, is_plain)

        for number in range(3):
            lines.append(f"uint32_t v{number} = {value()};")
            if not is_plain and self.random.random() < 0.5:
                changed = f"v{number} = {value()};"
                lines.append(
                    self.random.choice(
                        [
                            f"if ({value()} & 4) {changed} else v{number} ^= {value()};",
                            f"if ({value()} & 2) {{ {changed} out[i + 1] = b; a = in[i]; }}",
                            f"switch (a & 3) {{ case 0: {changed} case 2: v{number} += b; }}",
                        ]
                    )
                )
            names.append(f"v{number}")
        body = "\n    ".join(lines)
        return f"""
__attribute__((noinline))
uint32_t {name}({kind}* out, {kind}* in, {kind}* more, int n, uint32_t k) {{
  uint32_t total = 0;
  for (int i = 0; i < n; i++) {{
    uint32_t a = in[i], b = more[i];
    {body}
    out[i] = {value()} + v2 + (v1 ^ k);
    total += {"0" if is_plain else "v0"};
  }}
  return total;
}}
"""


def random_program(seed, functions=6):
    """Its argument seeds its data."""
    writer = _Writer(seed)
    random, text, calls = writer.random, "", ""
    for number in range(functions):
        is_plain = number % 2 == 0
        kind = random.choice(["uint32_t", "int32_t", "uint16_t"] if is_plain else TYPES)
        text += writer.function(name := f"work{number}", kind, is_plain)
        calls += _CALL % {"type": kind, "name": name}
    words = ", ".join(f"{random.getrandbits(32)}U" for _ in range(16))
    rows = ", ".join(str(random.randrange(-128, 128)) for _ in range(16))
    return f"""#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

static const uint32_t words[16] = {{{words}}};
static const struct {{ void* pointer; int8_t rows[2][8]; }} bytes = {{0, {{{rows}}}}};

static uint32_t rotate(uint32_t x, uint32_t n) {{ return x << n % 32 | x >> -n % 32; }}
{text}{_MAIN % calls}"""
