"""Loops, labels, source lines and stalls in a profile."""

import json
import re
from collections import Counter

import pytest
from common import succeeds

from snowrv.measure.point import Point
from snowrv.measure.profile import profile_of
from snowrv.measure.timed_call import measure
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

NESTED = """\
.globl main
main:
    li   t0, 5
1:  li   t1, 20
2:  mul  t2, t1, t1
    add  t3, t2, t2
    addi t1, t1, -1
    bnez t1, 2b
    addi t0, t0, -1
    bnez t0, 1b
    li   a0, 0
    ret
"""
ONE_AT_A_TIME = ["--core=sdr", "--set=latency.multiply=3"]


@pytest.fixture
def nested(tmp_path):
    (tmp_path / "nested loops.S").write_text(NESTED)
    return tmp_path / "nested loops.S"


def test_the_inner_loop_comes_first_with_its_source_label_and_stalls(nested):
    """An iteration is four instructions, and two cycles in which the add waits for the mul."""
    text = " ".join(succeeds("profile", nested, *ONE_AT_A_TIME).stdout.split())
    assert "is in main: 100 iterations of 6.0 cycles" in text
    assert "stalled in it: operand 200." in text
    assert re.search(r"\.L4: # nested loops.S:5 2: mul t2, t1, t1 0x4 mul ", text)
    assert re.search(r"add t3, t2, t2 100 300 3.0 #+ operand 200", text)
    assert "bnez t1, .L4" in text
    assert "t0" not in text


def test_a_whole_function_and_the_json(nested):
    assert "bnez t0, .L2" in succeeds("profile", nested, "--function=main").stdout
    profile = json.loads(succeeds("profile", nested, *ONE_AT_A_TIME, "--json").stdout)
    main = profile["functions"]["main"]
    (loop,) = main["loops"]
    assert loop.items() >= {"first": 4, "last": 14, "iterations": 100, "cycles": 600}.items()
    assert (loop["bound"], loop["bound_by"]) == (4, "issue width")
    assert [line["line"] for line in main["lines"]] == list(range(3, 13))
    assert {line["file"] for line in main["lines"]} == {str(nested)}


@pytest.mark.parametrize(
    ("impl", "core", "compiler"),
    [
        ("snow", "x280", "clang"),
        ("snow-c", "inorder", "clang"),
        ("tables", "x60", "gcc"),
        ("snow32", "cv32e40x", "clang"),
    ],
)
def test_a_kernels_stalls_add_up_and_its_lines_have_sources(impl, core, compiler):
    point = Point(find_kernel("uea2", impl), load_core(core), 500, warm=False, compiler=compiler)
    lines = [line for each in profile_of(point).functions.values() for line in each.lines]
    assert sum((Counter(line.stalls) for line in lines), Counter()) == +Counter(
        measure(point).stalls
    )
    assert sum(bool(line.file) for line in lines) > 0.8 * len(lines)
