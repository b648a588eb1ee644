"""That --function counts all of a function's calls and nothing else, or refuses."""

import json

import pytest
from common import succeeds
from whole_programs import (
    LINUX_GCC,
    NO_LIBRARY,
    PROGRAMS,
    each_simulator,
    linked,
    refusal,
    source,
    timed,
)

CLONED = """
int data[500];
__attribute__((noinline)) int work(int count, int factor) {
  int sum = 0;
  for (int i = 0; i < count; ++i) sum = sum * factor + data[i];
  return sum;
}
int main(void) {
  volatile int two = 2;
  int sum = work(two, two);
  for (int i = 0; i < 6; ++i) data[i] = sum, sum += work(500, 33);
  return sum;
}
"""
INLINED = """
volatile int sink;
int work(int count) { while (count--) sink = count; return 0; }
int (*volatile pointer)(int) = work;
int main(int argc, char** argv) { return pointer(2) + (argc > 1 ? work(1000 * argc) : 0); }
"""
RECURSIVE = """
__attribute__((noinline)) int depth(volatile int n) { return n ? 1 + depth(n - 1) * n : 0; }
int main(void) { return depth(3) - depth(3); }
"""
LEFT = """
#include <setjmp.h>
jmp_buf back;
volatile int sink;
__attribute__((noinline)) void work(void) { sink = 1; longjmp(back, 1); }
__attribute__((noinline)) void between(void) { work(); sink = 2; }
int main(void) {
  if (!setjmp(back)) work();
  for (int i = 0; i < 1000; ++i) sink = i;
  if (!setjmp(back)) between();
  for (int i = 0; i < 1000; ++i) sink = i;
}
"""
STEP = "__attribute__((noinline)) {}void step(void) {{ for (int i = 0; i < {}; ++i) sink++; }}\n"
each_compiler = pytest.mark.parametrize("compiler", ["clang", "gcc"])


def test_a_functions_clones_count_as_it():
    whole = timed(source(CLONED), "--compiler=gcc -O3")["functions"]
    record = timed(source(CLONED), "--compiler=gcc -O3", "--function=work")
    assert "work.constprop.0" in whole
    own = sum(cost["instructions"] for name, cost in whole.items() if name != "main")
    assert (record["calls"], record["instructions"]) == (7, own)


def test_trace_and_profile_take_in_clones_too():
    given = [source(CLONED), "--compiler=gcc -O3", "--function=work"]
    trace = json.loads(succeeds("trace", *given, "--json").stdout)
    assert (trace["cycles"], trace["cycles_before"]) == (timed(*given)["cycles"], 0)
    assert succeeds("profile", *given).stdout.count("work.constprop.0") > 1


@each_compiler
def test_an_inlined_call_is_refused_if_it_runs(compiler):
    given = [source(INLINED), "--function=work", f"--compiler={compiler}"]
    assert "work was inlined into main" in refusal(2, *given, "--", "more")
    assert timed(*given)["calls"] == 1


def test_and_in_an_elf_that_has_line_tables():
    elf = linked(source(INLINED), LINUX_GCC, "-O2", "-static", "-g")
    assert "work was inlined into main" in refusal(2, elf, "--function=work", "--", "more")


@each_compiler
@pytest.mark.parametrize(("kind", "name"), [("static ", "a.c:step"), ("", "global:step")])
def test_two_functions_of_one_name(compiler, kind, name):
    main = "void other(void); int main(void) { step(); other(); }"
    first = source(f"volatile int sink; {STEP.format(kind, 1)} {main}", "a.c")
    other = "void other(void) { step(); step(); }"
    second = source(f"extern volatile int sink; {STEP.format('static ', 500)} {other}", "b.c")
    given = [first, second, f"--compiler={compiler}"]
    question = refusal(2, *given, "--function=step")
    assert ("which step" in question, repr(name) in question, "'b.c:step'" in question) == (
        True,
    ) * 3
    assert [timed(*given, f"--function={each}")["calls"] for each in (name, "b.c:step")] == [1, 2]


@each_simulator
def test_only_outermost_calls_count(sim):
    record = timed(source(RECURSIVE), "--function=depth", *sim)
    whole = timed(source(RECURSIVE), *sim)
    assert (record["calls"], list(record["functions"])) == (2, ["depth"])
    assert record["instructions"] == whole["functions"]["depth"]["instructions"]


@each_simulator
def test_a_call_ends_at_a_longjmp(sim):
    record = timed(source(LEFT), "--function=work", *sim)
    assert (record["calls"], {*record["functions"]}) == (2, {"work", "longjmp"})


@each_simulator
def test_but_not_when_a_call_from_a_function_without_a_frame_returns(sim):
    main = "main: mv t2, ra; call inner; call inner; li a0, 0; jr t2"
    text = f".globl main\n{main}\ninner: mv t1, ra; call leaf; jr t1\nleaf: ret"
    assert timed(source(text, "a.S"), *sim)["instructions"] == 5 + 2 * 4


def test_a_call_ends_where_its_exception_is_caught():
    source("a longer one\nlongest of all", "in")
    record = timed(PROGRAMS / "library.cpp", "--function=require_short", "--", "in", "out")
    assert (record["calls"], "main" in record["functions"]) == (6, False)
    assert "__cxa_throw" in record["functions"]


def test_overloads_are_told_apart_by_their_parameters():
    overload = "__attribute__((noinline)) int twice({} x) {{ return sink = 2 * x; }}\n"
    text = (
        f"volatile int sink; namespace my {{ {overload.format('int')} {overload.format('long')} }}"
    )
    file = source(
        text + "int main() { return my::twice(0) + my::twice(0L) + my::twice(0L); }", "a.cc"
    )
    assert "global:my::twice(long)" in refusal(2, file, "--core=cv32e40x", "--function=my::twice")
    assert timed(file, "--core=cv32e40x", "--function=my::twice(long)")["calls"] == 2


def test_floating_point_is_marked_on_a_core_that_has_none():
    body = ".globl _start\n_start: fdiv.s f0, f0, f1; fadd.d f2, f2, f2; li a0, 0; li a7, 93; ecall"
    elf = linked(source(body, "a.S"), *NO_LIBRARY, "-march=rv32imafdc", "-mabi=ilp32")
    assert timed(elf, "--core=cv32e40x")["assumed"] == ["d", "f"]
    assert timed(linked(source(body, "a.S"), *NO_LIBRARY), "--core=x60")["assumed"] == []
