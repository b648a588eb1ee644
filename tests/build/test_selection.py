"""Plain C gets a workspace's instructions wherever it computes what their functions do."""

import json
import re
from pathlib import Path

import pytest
from common import snowrv, succeeds
from functions import write_extension
from whole_programs import linked, refusal, source, timed

from snowrv import api
from snowrv.build.inline_vsetvli import MARK, without_repeats
from snowrv.build.stall_filling import SELECTED_MARK, with_stalls_filled
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_checked
from snowrv.measure.warm_up import plan_calls
from snowrv.spec.core_files import load_core
from snowrv.support import paths
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import whole_program

BOX = "12, 5, 6, 11, 9, 0, 10, 13, 3, 14, 15, 8, 4, 7, 1, 2"
FUNCTIONS = f"""
inline constexpr std::array<std::uint8_t, 16> kBox{{{BOX}}};
constexpr Word mac(Word rd, Word rs1, Word rs2) {{ return rd + rs1 * rs2; }}
constexpr Word arx(Word rs1, Word rs2, unsigned uimm5) {{ return std::rotl(rs1 + rs2, uimm5); }}
constexpr Word layer(Word rs1) {{
  Word result = 0;
  for (int low = 0; low < 32; low += 4) result |= Word{{kBox[rs1 >> low & 15]}} << low;
  return result;
}}
constexpr Word crc(Word rs1, Word rs2) {{
  rs1 ^= rs2 & 0xFF;
  for (int i = 0; i < 8; ++i) rs1 = rs1 & 1 ? rs1 >> 1 ^ 0xEDB88320 : rs1 >> 1;
  return rs1;
}}
constexpr Word scale(Word rs1, int imm12) {{ return (rs1 >> 3) * 5 ^ imm12; }}
constexpr Word blend(Word rs1, Word rs2, Word rs3) {{ return (rs1 >> 1 & rs3) | (rs2 & ~rs3); }}
constexpr Word mean(Word rs1, Word rs2) {{ return (std::uint64_t{{rs1}} + rs2) / 2; }}
constexpr Word step(Word rs1, Word rs2) {{ return rs1 < 9 ? rs1 / 3 + rs2 : rs2 % 7; }}
constexpr Word either(Word rs1, Word rs2) {{ return rs2 % 2 ? kBox[rs1 % 16] : kBox[rs1 >> 28]; }}
constexpr void both(Word& rd, Word& rs1, Word rs2) {{ rd += rs2, rs1 -= rs2; }}
constexpr Word vxar_vv(Word vs2, Word vs1) {{ return std::rotl(vs2 ^ vs1, 7); }}
constexpr Word vmix_vx(Word vd, Word vs2, Word rs1) {{ return (vd >> 5) + (vs2 ^ rs1); }}
constexpr std::uint64_t vwide_vv(Word vs2, Word vs1) {{ return (std::uint64_t{{vs2}} << 9) + vs1; }}
"""


def crc_table():
    entries = range(256)
    for _ in range(8):
        entries = [each >> 1 ^ 0xEDB88320 * (each & 1) for each in entries]
    return ", ".join(map(hex, entries))


def layer(table):
    return " | ".join(f"(uint32_t){table}[a >> {low} & 15] << {low}" for low in range(28, -1, -4))


# Each is the body of a function of a, b and c, with the instruction that it must get.
SCALAR = [
    ("return c * b + a;", "mac"),
    ("return b + 77777 + a * c + (a >> 9);", "mac"),
    ("return a * a + b;", "mac"),
    ("return a * 1000 + b;", "mac"),
    ("uint32_t s = b + a; return s >> 25 | s << 7;", "arx"),
    ("uint32_t s = a + b + c + 5; return s << 22 | s >> 10;", "arx"),
    (f"return {layer('mine')};", "layer"),
    (f"return {layer('elsewhere')};", "layer"),
    ("return remainders[(uint8_t)(b ^ a)] ^ a >> 8;", "crc"),
    ("return (a >> 3) * 5 ^ -1234;", "scale"),
    ("return b ^ ((b ^ a / 2) & c);", "blend"),
    ("return (a & b) + ((a ^ b) >> 1);", "mean"),
    ("if (a >= 9) return b % 7; return b + a / 3;", "step"),
    ("return *(b & 1 ? &mine[a & 15] : &elsewhere[a >> 28]);", "either"),
    # These only look alike.
    (f"return {layer('changing')};", None),
    (f"return {layer('replaceable')};", None),
    (f"return {layer('nearly')};", None),
    ("return (a + b) / 2;", None),
    ("return (a & b) + ((a ^ b) >> 1 ^ (a == 0x12345678));", None),
    ("return ((int32_t)a >> 3) * 5U ^ 4;", None),
]
LOOP = "for (int i = 0; i < 61; i++) {} return x[7] + w[9];"
VECTOR = [
    (LOOP.format("{ uint32_t t = y[i] ^ x[i]; x[i] = t >> 25 | t << 7; }"), "vxar.vv"),
    (LOOP.format("x[i] = (y[i] ^ a) + (x[i] >> 5);"), "vmix.vx"),
    (LOOP.format("w[i] = y[i] + 512ULL * x[i];"), "vwide.vv"),
    # No vector can be its rs1, so that is zero, and the XOR stays.
    (LOOP.format("x[i] = (y[i] ^ x[i + 1]) + (x[i] >> 5);"), "vmix.vx"),
]
HEAD = f"""#include <stdint.h>
#include <stdio.h>
static const uint8_t mine[] = {{{BOX}}}, nearly[] = {{{BOX[:-1]}3}};
extern const uint8_t elsewhere[16];
uint8_t changing[] = {{{BOX}}};
__attribute__((weak)) const uint8_t replaceable[] = {{{BOX}}};
static const uint32_t remainders[] = {{{crc_table()}}};
uint32_t x[64], y[64]; uint64_t w[64];
"""
MAIN = """
#pragma clang optimize off
int main(void) {
  uint32_t (*const all[])(uint32_t, uint32_t, uint32_t) = {%s};
  uint32_t v[] = {0, 8, 9, 0x12345678, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFF, 0xC0FFEE11};
  for (int i = 0; i < 64; i++) x[i] = i * 0x9E3779B9U, y[i] = i * 0x85EBCA6BU;
  changing[3] = 0;
  for (int f = 0; f < sizeof all / sizeof *all; f++)
    for (int i = 0; i < 64; i++) printf("%%x\\n", all[f](v[i %% 8], v[i / 8], v[i %% 7]));
  for (int i = 0; i < 64; i++) printf("%%x %%x\\n", x[i], (uint32_t)(w[i] >> 16));
}
"""


def program(cases):
    lines = (
        f"uint32_t f{n}(uint32_t a, uint32_t b, uint32_t c) {{ {body} }}\n"
        for n, (body, _) in enumerate(cases)
    )
    names = ", ".join(f"f{n}" for n in range(len(cases)))
    other = f"const unsigned char elsewhere[] = {{{BOX}}};"
    return [source(HEAD + "".join(lines) + MAIN % names), source(other, "other.c")]


def outcome(files, core, compiler, select=""):
    """Without synthesis, which timing would need."""
    settings = load_core(core)
    point = Point(whole_program(files, settings, None, Invocation()), settings, select=select)
    return run_checked(point.kernel, settings, plan_calls(point), compiler)


@pytest.mark.parametrize(
    ("core", "compiler", "cases"),
    [
        ("cv32e40x", "clang", SCALAR),
        ("x60", "clang", SCALAR + VECTOR),
        ("cv32e40x", "clang -O3 -g", SCALAR),
    ],
    ids=["rv32", "rv64", "debugging"],
)
def test_each_way_to_write_it_is_selected_and_nothing_else(core, compiler, cases, lab):
    write_extension(lab, FUNCTIONS)
    plain, selected = (outcome(program(cases), core, compiler, each) for each in ("", "Xlab"))
    assert selected.effects.stdout == plain.effects.stdout
    by_line = {}
    for each in selected.program.selected:
        by_line.setdefault(each.line - HEAD.count("\n") - 1, set()).add(each.instruction)
    for number, (body, wanted) in enumerate(cases):
        found = by_line.get(number, set())
        is_loop = body.startswith("for")
        found = {each for each in found if each.startswith("lab.v") == is_loop}
        assert f"lab.{wanted}" in found if wanted else not found - {"lab.mac"}, (found, body)
    assert selected.program.unselectable == (
        "lab.both, since it needs a source, and exactly one result",
    )


def test_a_vector_of_fixed_length(lab):
    write_extension(lab, FUNCTIONS)
    body = "for (int i = 0; i < 4; i++) { uint32_t t = y[i] ^ x[i]; x[i] = t >> 25 | t << 7; }"
    files = program([(f"{body} return 0;", None)])
    plain, selected = (outcome(files, "x60", "clang", each) for each in ("", "lab.vxar.vv"))
    assert selected.effects.stdout == plain.effects.stdout
    assert [each.instruction for each in selected.program.selected] == ["lab.vxar.vv"]


def test_a_block_of_ten_thousand_operations(lab):
    write_extension(lab, FUNCTIONS)
    steps = (
        f"a += b; a = a << {n % 31 + 1} | a >> {31 - n % 31}; b ^= a >> 3;" for n in range(2500)
    )
    files = program([(f"{' '.join(steps)} return a + b;", None)])
    plain, selected = (outcome(files, "cv32e40x", "clang", each) for each in ("", "lab.arx"))
    assert selected.effects.stdout == plain.effects.stdout
    assert sum(each.count for each in selected.program.selected) == 2500


SWAP = """#include <stdint.h>
volatile uint32_t a = 0x01020304, b = 0x10;
int main(void) {
  return (b ^ __builtin_bswap32(a)) != 0x04030211;
}
"""


def test_the_command_reports_by_source_line(lab):
    said = succeeds("time", source(SWAP), "--core=cv32e40x", "--select=Xsnow32").stdout
    assert re.search(r"Selected, by source line\n  a program.c:4 +snow.swapxor +× 1\n", said)
    record = timed(source(SWAP), "--core=cv32e40x", "--select=xsnow32")
    assert (record["select"], record["mnemonics"]["snow.swapxor"]) == ("xsnow32", 1)
    assert [(Path(it["file"]).name, it["line"]) for it in record["selected"]] == [
        ("a program.c", 4)
    ]
    frame = api.time(source(SWAP), core="cv32e40x", select="Xsnow32")
    assert frame["cycles"].item() == record["cycles"]


def test_with_nothing_to_select_the_program_is_the_same(lab):
    plain, selected = (timed(source(SWAP), *each) for each in ([], ["--select=snow.s1word"]))
    assert selected["provenance"]["elf_sha256"] == plain["provenance"]["elf_sha256"]
    assert "Nothing was selected" in succeeds("time", source(SWAP), "--select=snow.s1word").stdout


@pytest.mark.parametrize(
    ("options", "words"),
    [
        (["--select=Xsnow23"], "xsnow32"),
        (["--select=Xsnow32", "--compiler=gcc"], "use --compiler clang"),
        (["--select=Xsnow32", "--compiler=clang -flto"], "leave out -flto"),
    ],
)
def test_what_cannot_be_selected_in_is_refused(options, words, lab):
    assert words in refusal(2, source(SWAP), *options)


def test_an_elf_is_refused(lab):
    elf = linked(source(SWAP), "riscv64-linux-gnu-gcc", "-static")
    assert "give its sources" in refusal(2, elf, "--select=Xsnow32")


def test_a_study_selects_and_its_baseline_does_not(lab, monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(paths.ROOT / "examples/discover"))
    Path("study.toml").write_text(
        """format = 1
title = "Selection"
[axes]
algorithm = "uea2"
impl = ["plain", "tables"]
core = "cv32e40x"
bytes = 512
select = ["", "Xsnow32"]
[[tables]]
rows = ["impl", "select"]
values = ["cycles", "speedup"]
"""
    )
    rows = api.study("study.toml").set_index(["impl", "select"])
    cycles, selected = rows["cycles"], ("plain", "Xsnow32")
    assert rows["speedup"][selected] == cycles["tables", ""] / cycles[selected] > 2
    options = ["--impl=plain", "--core=cv32e40x", "--bytes=512", "--select=Xsnow32", "--json"]
    assert json.loads(snowrv("run", "uea2", *options).stdout)["cycles"] == cycles[selected]


def filled(*lines):
    custom = f"\t#APP\n\t{SELECTED_MARK}\n\t.insn r 11, 0, 0, a0, a1, a2\n\t#NO_APP"
    text = "\n".join(["f:", *(custom if each == "custom" else f"\t{each}" for each in lines), ""])
    code = re.findall(r"(?m)^\t([.a-z].*)", with_stalls_filled(text))
    return ["custom" if each.startswith(".insn") else each for each in code]


@pytest.mark.quick
def test_an_independent_instruction_fills_the_stall():
    use = "add a3, a0, a0"
    assert filled("custom", use, "addi a4, a4, 1", "ret") == [
        "custom",
        "addi a4, a4, 1",
        use,
        "ret",
    ]
    assert filled("li a5, 1", "custom", "beqz a0, f") == ["custom", "li a5, 1", "beqz a0, f"]


@pytest.mark.quick
@pytest.mark.parametrize(
    "lines",
    [
        ["li a1, 1", "custom", "add a3, a0, a4", "li a4, 0", "ret"],
        ["custom", "sw a0, 0(a3)", "lw a4, 0(a5)", "ret"],
        ["custom", "add a3, a0, a0", "call g", "li a4, 0", "ret"],
        ["custom", "lw a3, 0(a0)", "addi sp, sp, 16", "ret"],
    ],
    ids=["registers", "memory", "a call", "the stack"],
)
def test_no_instruction_passes_one_that_it_depends_on(lines):
    assert filled(*lines) == lines


@pytest.mark.quick
def test_only_a_marked_setting_of_the_longest_vl_may_go():
    own, marked = (
        "\tvsetvli a3, zero, e32, m2, ta, ma\n",
        f"{MARK}1:\n\tvsetvli t6, zero, e32, m2, ta, ma\n",
    )
    assert without_repeats(own + marked + own) == own + own
    for between in ("\tvsetivli zero, 4, e32, m2, ta, ma\n", ".LBB0_1:\n"):
        assert without_repeats(own + between + marked) == own + between + marked
