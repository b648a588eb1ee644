"""The scalar example, and the help that a user gets while working on a kernel or a unit."""

import json
import re

import pytest
from common import edit, snowrv, succeeds
from functions import describe
from pages import follow

from snowrv.support import workspace

RUN = ("run", "chacha", "--impl=xchacha", "--bytes=64")
KERNEL, UNIT = "kernels/chacha.c", "rtl/xorrol.v"
STATEMENT = "  memcpy(state + 4, key, 32);"
each_core = pytest.mark.parametrize("core", ["--core=inorder", "--core=cv32e40x"])


@pytest.fixture
def own(tmp_path, monkeypatch):
    succeeds("new", tmp_path / "my workspace", "--example", "scalar")
    monkeypatch.chdir(tmp_path / "my workspace")
    yield tmp_path / "my workspace"
    workspace.read_again()


def test_its_readme_works(own):
    assert follow(own / "README.md", own) == 6
    assert "__riscv_acme_xorrol" in (own / "build/generated/riscv_snow.h").read_text()


def test_an_unknown_example_is_refused(tmp_path):
    done = snowrv("new", tmp_path / "new", "--example", "scaler")
    assert (done.returncode, "'scalar'" in done.stderr) == (2, True)
    assert not (tmp_path / "new").exists()


@each_core
def test_a_kernel_may_call_the_string_functions(own, core):
    found = "memchr(key, key[31], 32) && !memcmp(key, iv, bytes / 65)"
    edit(own / KERNEL, STATEMENT, f"if (!({found})) return;\n{STATEMENT}")
    assert "output checked" in succeeds(*RUN, core).stdout


@each_core
def test_a_kernel_can_print(own, core):
    edit(own / KERNEL, "#include <string.h>", "#include <stdio.h>\n#include <string.h>")
    printing = 'printf("%s %zu %08x %d\\n", "at", bytes, state[0], -1);'
    edit(own / KERNEL, STATEMENT, f"{printing}\n{STATEMENT}")
    done = succeeds(*RUN, core, "--json")
    assert json.loads(done.stdout)["verified"]
    assert "at 64 61707865 -1\n" in done.stderr


def test_a_writable_global_is_named_with_the_rule(own):
    edit(own / KERNEL, STATEMENT, f"static volatile int calls;\n  calls++;\n{STATEMENT}")
    done = snowrv(*RUN)
    assert done.returncode == 1
    assert re.search(r"(?s)calls.*const", done.stderr), done.stderr


def study(own):
    done = snowrv("study", "studies/chacha.toml", "--out", "out")
    header, *rows = (line.split(",") for line in (own / "out/results.csv").read_text().splitlines())
    own_rows = [dict(zip(header, row, strict=False)) for row in rows if "xchacha" in row]
    return done, own_rows


def test_a_lint_warning_is_shown_and_costs_no_table(own):
    describe(own, "scalar")
    edit(own / UNIT, "endmodule", "  wire [3:0] spare = rs1[3:0];\nendmodule")
    done, rows = study(own)
    assert done.returncode == 0
    assert re.search(r"(?s)xorrol.v:\d+.*spare", done.stdout + done.stderr)
    assert all(float(row["area_kge"]) > 0 for row in rows)


def test_verilog_that_is_wrong_only_on_its_own_example_fails_with_the_operands(own):
    describe(own, "scalar")
    edit(own / UNIT, "rs1 ^ rs2", "rs1 == 32'h80000001 && rs2 == 2 ? 32'h0 : rs1 ^ rs2")
    done = snowrv("synth", "acme.xorrol")
    assert (done.returncode, bool(re.search(r"(?s)rs1.*80000001.*rs2", done.stderr))) == (1, True)


@pytest.mark.parametrize("wrong", ["rs1 | rs2", "rs1 ^ rs3 ^"])
def test_a_unit_that_fails_costs_only_its_area(own, wrong):
    describe(own, "scalar")
    edit(own / UNIT, "rs1 ^ rs2", wrong)
    done, rows = study(own)
    assert "acme.xorrol" in done.stderr
    assert {(row["area_kge"], float(row["speedup"]) > 1) for row in rows} == {("", True)}
