"""`snowrv time`, and the other commands that take a whole program."""

import json
import shutil
import sys

from common import snowrv, succeeds
from whole_programs import (
    GCC,
    NO_LIBRARY,
    RTL,
    RV32,
    SEMIHOSTED,
    each_simulator,
    linked,
    source,
    timed,
)

HELLO = r"""
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
int total = 40;
static int zeroed[1000];
__attribute__((noinline)) int add(int* p) { return total += *p + zeroed[999]; }
int main(void) {
  int* one = malloc(1 << 20);
  *one = 1;
  add(one), add(one);
  printf("%d %.3f\n", total, sqrt(total));
  return 3;
}
"""
PRINTED = "42 6.481\n"

# 100 multiplies of 3 cycles, one after another.
CHAIN = ".globl main\n.balign 64\nmain: .rept 100; mul a0, a0, a0; .endr; ret\n"

# With newlib's system calls, and no library.
BARE = """
.globl _start
_start: li a0, 1; lla a1, text; li a2, 3; li a7, 64; ecall
    li a0, 7; li a7, 93; ecall
text: .ascii "hi\\n"
"""


@each_simulator
def test_globals_malloc_printf_and_floating_point(sim):
    record = timed(source(HELLO), *sim, "--exit-code=3")
    assert (record["stdout"], record["exit_code"], record["verified"]) == (PRINTED, 3, False)
    assert sum(cost["cycles"] for cost in record["functions"].values()) == record["cycles"]
    assert {"main", "add"} <= record["functions"].keys()


def test_it_never_says_that_the_output_was_checked():
    text = succeeds("time", source(HELLO), "--compiler=gcc", "--exit-code=3").stdout
    assert text.startswith(PRINTED)
    assert "exit code 3; output not checked" in text


def test_cycles_are_mains_own():
    record = timed(source(CHAIN, "chain.S"), "--set=l1i.miss_cycles=0", "--exit-code=1")
    assert (record["cycles"], record["instructions"]) == (300, 101)


def test_c_with_assembly_and_a_custom_instruction():
    main = source("int shuffle(void);\nint main(void) { shuffle(); }")
    body = (
        "vsetivli zero, 4, e32, m1, ta, ma; vid.v v1; snow.vshuffle.v v2, v1; vmv.x.s a0, v2; ret"
    )
    routine = source(f'.include "snow_macros.inc"\n.globl shuffle\nshuffle: {body}\n', "routine.S")
    assert timed(main, routine)["assumed"] == []
    assert timed(main, routine, "--core=x60")["assumed"] == ["xsnowsdr"]


@each_simulator
def test_an_elf_that_makes_newlibs_system_calls(sim):
    record = timed(
        linked(source(BARE, "bare.S"), *NO_LIBRARY, *RV32 * (sim == RTL)), *sim, "--exit-code=7"
    )
    assert (record["stdout"], record["exit_code"], record["compiler"]) == ("hi\n", 7, None)


@each_simulator
def test_an_elf_that_uses_semihosting(sim):
    record = timed(linked(source(HELLO), *SEMIHOSTED, *RV32 * (sim == RTL)), *sim, "--exit-code=3")
    assert (record["stdout"], record["exit_code"]) == (PRINTED, 3)


def test_the_cycle_counter_is_the_models():
    read = "mv t1, t1; rdcycle {}"  # the counter is read once the mv has issued
    body = f"{read.format('t0')}; .rept 10; mul t1, t1, t1; .endr; {read.format('a0')}"
    body += "; sub a0, a0, t0; ret"
    record = timed(
        source(f".globl main\nmain: {body}\n", "a.S"), "--set=l1i.miss_cycles=0", "--exit-code=31"
    )
    assert record["exit_code"] == 1 + 10 * 3


def test_a_file_that_is_no_program_for_it():
    bare = source(BARE, "bare.S")
    good = linked(bare, *NO_LIBRARY).read_bytes()
    (short := bare.with_name("short.elf")).write_bytes(good[:200])

    def made_by(name, *command):
        return linked(shutil.copyfile(bare, bare.with_name(name)), *command)

    clang = ["clang-19", "--target=riscv64-linux-gnu", "-nostdlib", "-fuse-ld=lld-19"]
    for arguments, message in [
        ([sys.executable], "not RISC-V"),
        ([made_by("narrow.S", *NO_LIBRARY, "-march=rv32i", "-mabi=ilp32")], "RV64"),
        ([made_by("dynamic.S", *clang, "-pie")], "dynamically linked"),
        ([made_by("object.S", GCC, "-c")], "not a linked program"),
        ([short], "short.elf"),
        ([source("text", "notes.txt")], "not an ELF file"),
        ([bare.with_name("gone.c")], "no such file"),
        ([short, bare], "or one ELF"),
        ([source("int main(void) { return x; }", "typo.c")], "undeclared identifier 'x'"),
        ([source("int other(void) { return 0; }", "part.c")], "main"),
        ([source(HELLO), "--function=ad"], "Did you mean 'add'"),
    ]:
        done = snowrv("time", *arguments)
        assert (done.returncode, message in " ".join(done.stderr.split())) == (2, True), done.stderr


def test_trace_and_profile_take_a_program():
    chain = source(CHAIN, "chain.S")
    cycles = timed(chain, "--exit-code=1")["cycles"]
    for command in ("trace", "profile"):
        assert (
            json.loads(succeeds(command, chain, "--exit-code=1", "--json").stdout)["cycles"]
            == cycles
        )
        assert "output checked" not in succeeds(command, chain, "--exit-code=1").stdout
