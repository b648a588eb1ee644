"""What inline assembly costs in vsetvli instructions, and how much of that is taken out."""

import pytest
from common import needs_llvm, succeeds

from snowrv.build.inline_vsetvli import without_repeats

SET = "vsetvli zero, a0, e32, m1, ta, ma"


def settings_left(*lines):
    return without_repeats("\n".join(lines)).count("vset")


@pytest.mark.parametrize(
    "between", ["vadd.vv v1, v2, v3", "add a1, a0, a0", "sd a0, 0(sp)", "bnez a0, .L1", "#APP"]
)
def test_a_repeat_goes(between):
    assert settings_left(SET, between, SET) == 1


@pytest.mark.parametrize(
    "between",
    [
        ".L1:",
        "addi a0, a0, -4",
        "call f",
        "vle8ff.v v1, (a1)",
        "csrw vstart, a1",
        ".word 0",
        "nop; li a0, 1",
    ],
)
def test_it_stays_after_what_may_change_its_meaning(between):
    assert settings_left(SET, between, SET) == 2


def test_another_length_or_type_is_no_repeat():
    assert settings_left(SET, SET.replace("a0", "a1"), SET.replace("ta", "tu"), SET) == 4
    assert settings_left("vsetvli a1, a0, e32, m1, ta, ma", SET.replace("a0", "a1")) == 1


def test_run_says_when_the_cost_is_paid():
    assert "inline assembly" in succeeds("run", "snowv", "--impl=snow-c").stdout
    assert "inline assembly" not in succeeds("run", "snowv", "--impl=snow").stdout


@needs_llvm
def test_the_patched_compiler_does_not_pay_it():
    done = succeeds("run", "snowv", "--impl=snow-c", "--compiler=snow-clang")
    assert "inline assembly" not in done.stdout


def test_a_debuggers_label_is_no_barrier_unless_a_branch_leads_there():
    assert settings_left(SET, ".Ltmp1:", SET, "\t.quad .Ltmp1") == 1
    assert settings_left(SET, ".Ltmp1:", SET, "\tbnez a0, .Ltmp1") == 2
    assert settings_left(SET, ".Ltmp1:  # Block address taken", SET) == 2
