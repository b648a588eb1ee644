"""Arguments, input, files and clocks, on each core, compiler and simulator."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from common import repeated, succeeds
from whole_programs import (
    LINUX_GCC,
    NO_LIBRARY,
    PROGRAMS,
    RTL,
    RV32,
    SEMIHOSTED,
    each_rv64_simulator,
    each_simulator,
    files_in,
    linked,
    refusal,
    sha256,
    source,
    timed,
)

from snowrv import api

CORES = ["inorder", "sdr", "minor", "x60", "c908", "x280", "cv32e40x", "ooo", "x100"]
TEXT, TYPED = "one two three\nthe quick two\n", "and two more"
WORDS = [PROGRAMS / "words.c", "-I", PROGRAMS / "include", '-DTITLE="in all"', "--stdin=typed.txt"]
ARGUMENTS = ["--", "data/in.txt", "out.txt", "two words", "", "--json", "é"]
each_compiler = pytest.mark.parametrize("compiler", ["clang", "gcc"])


@pytest.fixture(autouse=True)
def inputs(here):
    source(TEXT, "data/in.txt"), source(TYPED, "typed.txt"), source("precious", "out.txt")


def holds_for_words(record):
    assert record["stdout"] == "in all: 6 and 3\n14 TWO THREE\n"
    assert record["stderr"] == "[two words][][--json][é]"
    assert record["files_written"] == {"out.txt": sha256((TEXT + TYPED).upper() + "never closed")}
    assert record["files_read"]["data/in.txt"] == sha256(TEXT)
    assert Path("out.txt").read_text() == "precious"


@each_compiler
def test_c_on_every_core(compiler):
    for core in CORES:
        holds_for_words(timed(*WORDS, f"--core={core}", f"--compiler={compiler}", *ARGUMENTS))


@each_compiler
def test_cpp_on_every_core(compiler):
    for core in CORES:
        options = [f"--core={core}", f"--compiler={compiler}"]
        record = timed(PROGRAMS / "shapes.cpp", *options, "--", "sum", 3, 4)
        assert record["stdout"] == "before\nafter\n"
        assert record["files_written"] == {"sum": sha256(f"{3 * 3 + 4 * 4 // 2}\n")}
        assert "geometry::area_of" in record["functions"]


@each_simulator
def test_each_simulator_gives_the_same(sim):
    holds_for_words(timed(*WORDS, *sim, *ARGUMENTS))


@each_rv64_simulator
def test_each_simulator_runs_linux_programs(sim):
    holds_for_words(timed(*WORDS, "--compiler=linux-clang", *sim, *ARGUMENTS))


def test_trace_profile_and_the_api_take_the_same():
    cycles = timed(*WORDS, *ARGUMENTS)["cycles"]
    for command in ("trace", "profile"):
        assert (
            json.loads(succeeds(command, *WORDS, "--json", *ARGUMENTS).stdout)["cycles"] == cycles
        )
    options = {"includes": [PROGRAMS / "include"], "defines": ['TITLE="in all"']}
    row = api.time(WORDS[0], stdin="typed.txt", arguments=ARGUMENTS[1:], **options).iloc[0]
    assert (row["cycles"], row["stderr"]) == (cycles, "[two words][][--json][é]")


def test_standard_error_goes_to_standard_error():
    done = succeeds("time", *WORDS, *ARGUMENTS)
    assert ("[two words]" in done.stderr, "[two words]" in done.stdout) == (True, False)


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("words.c", ARGUMENTS[1:]),
        ("library.cpp", ["data/in.txt", "out.txt"]),
        ("posix.c", ["typed.txt"]),
    ],
)
def test_a_linux_program_does_what_it_does_under_qemu(here, name, arguments):
    driver = LINUX_GCC.replace("gcc", "g++") if name.endswith(".cpp") else LINUX_GCC
    elf = linked(PROGRAMS / name, driver, "-O2", "-static", f"-I{PROGRAMS}/include", '-DTITLE="t"')
    shutil.copytree(here, copy := here.with_name("copy"))
    options = {"input": TYPED, "capture_output": True, "text": True, "cwd": copy}
    judge = subprocess.run(["qemu-riscv64", elf, *arguments], check=True, **options)
    before, after = files_in(here), files_in(copy)

    record = timed(elf, "--core=x60", "--stdin=typed.txt", "--", *arguments)
    assert (record["stdout"], record["stderr"]) == (judge.stdout, judge.stderr)
    assert record["files_written"] == dict(after.items() - before.items())
    assert files_in(here) == before


RANDOM = r"""
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <sys/random.h>
int main(void) {
  long a, b, local;
  getrandom(&a, sizeof a, 0);
  fread(&b, sizeof b, 1, fopen("/dev/urandom", "r"));
  printf("%d %lx %lx %p %p\n", a != b, a, *(long*)getauxval(AT_RANDOM), &local, malloc(1 << 20));
}
"""


def test_random_bytes_and_addresses_repeat_in_any_folder(here, monkeypatch):
    first = timed(source(RANDOM), "--compiler=linux-gcc")
    monkeypatch.chdir(here / "data")
    second = timed(source(RANDOM), "--compiler=linux-gcc")
    assert first["stdout"].startswith("1 ")
    assert (first["stdout"], first["cycles"]) == (second["stdout"], second["cycles"])


CLOCKS = r"""
#include <stdio.h>
#include <time.h>
#include <unistd.h>
static long long now(void) {
  struct timespec t;
  clock_gettime(CLOCK_MONOTONIC, &t);
  return t.tv_sec * 1000000000LL + t.tv_nsec;
}
__attribute__((noinline)) void work(void) { for (volatile int i = 0; i < 3000; ++i) {} }
int main(void) {
  const long long ticks = clock(), seconds = time(0), ns = now();
  work();
  const long long after = now(), more_seconds = time(0) - seconds, more_ticks = clock() - ticks;
  sleep(1000);
  printf("%lld %lld %lld %lld", after - ns, more_ticks, more_seconds, (now() - after) / 1000000000);
}
"""


def holds_for_clocks(*options):
    """At 1 kHz a cycle is a millisecond."""
    record = timed(source(CLOCKS), "--function=work", "--set=clock_mhz=0.001", *options)
    ns, ticks, seconds, slept = map(int, record["stdout"].split())
    assert record["cycles"] <= ns / 1e6 <= ticks / 1e3 <= 1.15 * record["cycles"]
    assert abs(seconds - ns / 1e9) < 2
    assert 1000 <= slept <= 1002


@each_simulator
def test_clocks_follow_the_simulators_cycles(sim):
    holds_for_clocks(*sim)


@each_simulator
@pytest.mark.parametrize("counter", ["cycle", "time", "instret"])
def test_so_do_the_counters(sim, counter):
    loop = "li t2, 500; 1: addi t2, t2, -1; bnez t2, 1b"
    body = f"rd{counter} t0; {loop}; rd{counter} t1; sub t1, t1, t0; addi t1, t1, -450"
    timed(
        source(f".globl main\nmain: {body}; sltiu a0, t1, 2000; ret", "a.S"), *sim, "--exit-code=1"
    )


def test_glibcs_clocks_do_too():
    holds_for_clocks("--compiler=linux-clang")


def test_input_ends_at_once_if_there_is_none():
    timed(source("#include <stdio.h>\nint main(void) { while (getchar() != EOF) {} }"))


SEMIHOSTED_FILES = r"""
#include <stdio.h>
#include <time.h>
int main(int argc, char** argv) {
  char word[9];
  FILE* out = fopen(argv[2], "w");
  fscanf(fopen(argv[1], "r"), "%s", word);
  fprintf(out, "%s %c %d", word, getchar(), clock() > 0);
  fclose(out);
  while (argc > 3 && getchar() != EOF) {}
}
"""


def test_an_elf_that_reaches_files_through_semihosting():
    given = [linked(source(SEMIHOSTED_FILES), *SEMIHOSTED), "--stdin=typed.txt", "--"]
    assert timed(*given, "data/in.txt", "b")["files_written"] == {"b": sha256("one a 1")}
    assert "none may be empty or have a space" in refusal(1, *given, "a b")
    assert "past the end of its input" in refusal(1, *given, "data/in.txt", "b", "c")


# It prints through a system call, as riscv-tests' benchmarks do, and waits for the answer.
TOHOST = """
.globl _start, tohost, fromhost
_start: lla t0, call; lla t1, text; sw t1, 16(t0); sw t0, tohost, t1
1:  lw t0, fromhost; beqz t0, 1b
    li t0, STATUS << 1 | 1; sw t0, tohost, t1
2:  j 2b
.data
.balign 8
tohost: .dword 0
fromhost: .dword 0
call: .dword 64, 1, 0, 3, 0, 0, 0, 0
text: .ascii "hi\\n"
"""


@each_simulator
def test_a_bare_metal_elf_prints_and_exits_through_tohost(sim):
    def built(status):
        flags = ["-Wl,--no-relax", "-Ttext=0x70000000", f"-DSTATUS={status}", *RV32 * (sim == RTL)]
        return linked(source(TOHOST, "bare.S"), *NO_LIBRARY, *flags)

    assert timed(built(0), *sim)["stdout"] == "hi\n"
    assert "exit code 5" in refusal(1, built(5), *sim)


PATCHED = r"""
#include <stdio.h>
#include <stdlib.h>
__asm__(".text\n.balign 4\nanswer: .insn 0x00100513\n.insn 0x00008067");  // li a0, 1; ret
int answer(void);
static int run(volatile unsigned* code, int value) {
  code[0] = value << 20 | 0x513, code[1] = 0x00008067;
  __asm__ volatile("fence.i" ::: "memory");
  return ((int (*)(void))code)();
}
int main(void) {
  unsigned* const made = malloc(8);
  const int before = answer(), patched = run((unsigned*)answer, 2), first = run(made, 3);
  printf("%d %d %d %d", before, patched, first, run(made, 4));
}
"""


@each_simulator
def test_code_runs_as_patched_after_fence_i(sim):
    record = timed(source(PATCHED), *sim)
    assert record["stdout"] == "1 2 3 4"
    assert sum(cost["cycles"] for cost in record["functions"].values()) == record["cycles"]


LOADS = """
.globl main
.balign 64
main: lla a1, bytes; .rept 100; lw a0, OFFSET(a1); .endr; ret
.data
.balign 64
bytes: .byte 0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19
"""


def loads(offset, *options):
    word = int.from_bytes(bytes(range(offset, offset + 4)), "little")
    return source(LOADS, "loads.S"), f"-DOFFSET={offset}", f"--exit-code={word}", *options


@pytest.mark.parametrize(
    ("options", "inside", "across"),
    [
        (["--core=x60", "--set=l1i.miss_cycles=0", "--set=l2.miss_cycles=0"], 1, 14),
        (["--core=cv32e40x"], 4, 1),
        (RTL, 4, 1),
    ],
)
def test_a_misaligned_load_takes_a_cycle_more_across_two_words(options, inside, across):
    aligned, within, split = (timed(*loads(n, *options))["cycles"] for n in (0, inside, across))
    assert (within - aligned, split - aligned) == (0, pytest.approx(100, abs=1))


@pytest.mark.parametrize("core", ["inorder", repeated("sdr"), "x280"])
def test_it_traps_where_the_core_does_not_allow_it(core):
    assert "misaligned load" in refusal(1, *loads(1, f"--core={core}"))


def test_a_misaligned_vector_element_traps_even_on_x60():
    body = "addi a0, sp, -31; vsetivli zero, 4, e32, m1, ta, ma; {} v1, (a0); li a0, 0; ret"
    timed(source(".globl main\nmain: " + body.format("vle8.v"), "a.S"), "--core=x60")
    program = source(".globl main\nmain: " + body.format("vse32.v"), "a.S")
    assert "misaligned store" in refusal(1, program, "--core=x60")
