"""The workspace examples/discover, whose plain C has instructions selected in it."""

import pytest
from common import DATA, succeeds

from snowrv.build.kernels import build_kernel
from snowrv.support import paths
from snowrv.workloads.catalogue import find_kernel


@pytest.fixture(autouse=True)
def in_the_workspace(monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(paths.ROOT / "examples/discover"))


@pytest.mark.parametrize("impl", ["plain", "plain-found", "plain-snow32"])
def test_a_kernel_gives_the_known_answers(impl):
    vectors = DATA / "vectors/uea2.json"
    assert "ok " in succeeds("check", vectors, f"--impl={impl}", "--core=cv32e40x").stdout


@pytest.mark.parametrize(("impl", "vendor"), [("plain-found", "found"), ("plain-snow32", "snow")])
def test_a_kernel_that_selects_uses_the_instructions_in_every_clock(impl, vendor):
    program = build_kernel(find_kernel("uea2", impl))
    assert {each.instruction.partition(".")[0] for each in program.selected} == {vendor}
    own = [each for each in program.selected if each.file.endswith("snow3g_plain.c")]
    assert (
        sum(each.count for each in own) >= 3 * 32
    )  # S1, S2 and the feedback, in two unrolled rings
