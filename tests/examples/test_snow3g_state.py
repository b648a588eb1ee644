"""The workspace examples/snow3g-state, against libipsec-mb's answers and our own reference."""

from random import Random

import pytest
from common import DATA, core_with

from snowrv.measure.known_answers import check_file, first_problems
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.spec.core_files import load_core
from snowrv.support import paths
from snowrv.workloads.calls import PLACEMENTS
from snowrv.workloads.catalogue import find_kernel, find_workload
from snowrv.workloads.vectors import load_vectors


@pytest.fixture(autouse=True)
def in_the_workspace(monkeypatch):
    monkeypatch.setenv("SNOWRV_WORKSPACE", str(paths.ROOT / "examples/snow3g-state"))


@pytest.mark.parametrize(
    ("impl", "vlen"),
    [("state", None), ("state", 256), ("state-vector", 128), ("state-vector", 1024)],
)
def test_whole_packets_and_turns_of_any_length_and_alignment(impl, vlen):
    core = core_with(vlen) if vlen else load_core("cv32e40x")
    file = load_vectors(DATA / "vectors/uea2.json")
    assert check_file(file, find_kernel("uea2", impl), core).failures == []
    for algorithm in ("uea2", "uea2-turns"):
        cases = [find_workload(algorithm).sample(Random(size), size) for size in range(0, 1100, 37)]
        trials = [case.calls(placement) for case in cases for placement in PLACEMENTS]
        assert set(first_problems(find_kernel(algorithm, impl), core, trials)) == {None}


def test_the_real_core_takes_the_models_cycles():
    kernel, core = find_kernel("uea2-turns", "state"), load_core("cv32e40x")
    model, rtl = (measure(Point(kernel, core, 200, sim=sim)) for sim in ("spike", "rtl"))
    assert (model.cycles, rtl.verified) == (pytest.approx(rtl.cycles, rel=0.02), True)
