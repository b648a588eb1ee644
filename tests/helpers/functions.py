"""Workspaces whose instructions are only functions, and seeded random functions for them."""

import re
import shutil
from random import Random

from common import DATA

from snowrv.support import workspace

PRELUDE = """#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
namespace lab {
using Word = std::uint32_t;
"""
FIRST_LINE = PRELUDE.count("\n") + 1


def write_extension(root, source, names=None):
    """By default it lists each function that takes a register."""
    names = names or re.findall(r"(\w+)\([^()]*\b(?:rs[12]|rd|vs[12]|vd)\b[^()]*\) \{", source)
    listed = ", ".join(f"lab.{name.replace('_', '.')}" for name in names)
    (folder := root / "isa-spec/xlab").mkdir(parents=True, exist_ok=True)
    (root / "snowrv.toml").write_text("format = 1\n")
    (folder / "extension.yaml").write_text(f"format: 1\nname: Xlab\ninstructions: [{listed}]\n")
    (folder / "semantics.hpp").write_text(f"{PRELUDE}{source}\n}}\n")
    workspace.read_again()
    return folder


def describe(root, example):
    """Gives a starter's instruction a whole description, and written Verilog."""
    shutil.copytree(DATA / "described" / example, root, dirs_exist_ok=True)
    for record in root.glob("isa-spec/*/encodings.toml"):
        record.unlink()
    return root


_EXPRESSIONS = [
    *(f"(A {operator} B)" for operator in "+-^&|"),
    "~A",
    "(A << (B & 31))",
    "(A >> B % 7)",
    "Word(std::int32_t(A) >> (B & 31))",
    "std::rotl(A, int(B % 32))",
    "Word(std::int16_t(A) * std::int8_t(B))",
    "Word(std::int8_t(A) - std::int16_t(B))",
    "Word(std::int16_t(A) / (std::int8_t(B) | 1))",
    "Word(std::int16_t(A) % 13)",
    "(A / 1000 + B * 77)",
    "Word(std::uint64_t{A} * (B & 0x3FF) >> 9)",
    "(std::int32_t(A) < std::int32_t(B) ? A : ~B)",
    "(A >= B || A % 4 == 1 ? B : A + 1)",
    "std::max(A, B)",
    "Word(std::popcount(A) + std::countl_zero(B) + std::countr_zero(A))",
    "Word{kBytes[A >> 24]}",
    "Word(kSigned[A % 5][B & 3])",
    "kWords[A & 511]",
    "kLinear[B & 15]",
    "local[A % 4]",
]
_STATEMENTS = [
    "X = A;",
    "X ^= A;",
    "local[A & 3] += B;",
    "if (A & 16) { X += B; } else if (A > 99) { X = B; }",
    "for (Word n = A & 15; n != 0; n >>= 1) { if (n == 5) continue; X = X * 3 ^ n; }",
    "for (int i = 0; i < 4; ++i) { if (local[i] < A) break; X -= local[i]; }",
    "switch (A & 7) { case 0: case 3: X = B; break; case 5: ++X; default: X ^= 9; }",
    "if (A % 8 == 3) return B;",
]


def _tables(random):
    def numbers(count, least, most):
        return ", ".join(str(random.randint(least, most)) for _ in range(count))

    rows = ", ".join(f"{{{numbers(4, -30000, 30000)}}}" for _ in range(5))
    linear = ", ".join(str(n * 0x01010101 ^ n << 3 ^ 0x63) for n in range(16))
    return (
        f"constexpr std::array<std::uint8_t, 256> kBytes{{{numbers(256, 0, 255)}}};\n"
        f"constexpr std::int16_t kSigned[5][4] = {{{rows}}};\n"
        f"constexpr Word kWords[512] = {{{numbers(512, 0, 1023)}}};\n"
        f"constexpr Word kLinear[] = {{{linear}}};\n"
    )


def random_functions(seed, count):
    """None has undefined behaviour. Between them they use each expression and each statement."""
    random, variables = Random(seed), ["x", "y", "rs1", "rs2", "uimm3"]
    unused = {"expression": [], "statement": []}

    def dealt(kind, forms):
        if not unused[kind]:
            unused[kind] = random.sample(forms, len(forms))
        return unused[kind].pop()

    def filled(form, operand):
        values = {"A": operand(), "B": operand(), "X": random.choice(variables[:2])}
        return re.sub(r"\b[ABX]\b", lambda found: values[found[0]], form)

    def expression():
        return filled(dealt("expression", _EXPRESSIONS), lambda: random.choice(variables))

    def function(number):
        body = (filled(dealt("statement", _STATEMENTS), expression) for _ in range(3))
        return (
            f"constexpr Word f{number}(Word rs1, Word rs2, Word uimm3) {{\n"
            "Word x = rs1 + 1, y = rs2 ^ uimm3, local[4] = {rs2, 7, x, ~rs1};\n"
            + "\n".join(body)
            + "\nreturn x ^ (y + local[1]) ^ local[2];\n}\n"
        )

    return _tables(random) + "".join(map(function, range(count)))
