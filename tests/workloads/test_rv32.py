"""The kernels' RV32 forms, which share the trials of the RV64 ones."""

from random import Random

import ipsec_mb
import pytest
from cases import varied
from common import (
    DATA,
    PUBLISHED,
    each_kernel,
    is_a_twin,
    needs_published,
    snowrv,
    succeeds,
    vector_file_names,
)
from test_kernels import batches_of_mixed_lengths, short_lengths_and_edges

from snowrv import api
from snowrv.measure.known_answers import check_file, first_problems
from snowrv.measure.leakage import timing_verdict
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import Placement
from snowrv.workloads.vectors import load_vectors

CORE = load_core("cv32e40x")
each_form = each_kernel(xlen=32)


def assert_right(kernel, trials):
    assert first_problems(kernel, CORE, trials) == [None] * len(trials)


@needs_published
@each_form
def test_published_vectors(kernel):
    for name in vector_file_names(kernel):
        if (path := PUBLISHED / f"{name}.json").exists() or not name.startswith("aes"):
            assert check_file(load_vectors(path), kernel, CORE).failures == []


@pytest.mark.parametrize("compiler", ["clang", "gcc"])
@each_kernel(*ipsec_mb.ALGORITHMS, xlen=32)
def test_kept_vectors(kernel, compiler):
    file = load_vectors(DATA / f"vectors/{kernel.algorithm}.json")
    assert check_file(file, kernel, CORE, compiler).failures == []


@each_kernel(xlen=32, only=lambda kernel: kernel.impl != "reference", repeats=is_a_twin)
def test_every_short_length_and_the_edges_of_each_fast_path(kernel):
    assert_right(kernel, short_lengths_and_edges(kernel.algorithm, 256))


@pytest.mark.quick
@each_form
def test_every_pair_of_alignments_and_a_batch(kernel):
    case = varied(kernel.algorithm, Random(1), 9 if kernel.impl == "reference" else 203)
    trials = [case.calls(Placement(False, a, b)) for a in range(8) for b in range(8)]
    assert_right(kernel, trials + batches_of_mixed_lengths(kernel.algorithm, 256, short=True)[:6])


@each_kernel("uea2", "uia2", "pdcp", xlen=32, repeats=lambda kernel: kernel.algorithm != "uea2")
def test_only_xsnow32_gives_constant_time(kernel):
    assert timing_verdict(kernel, CORE).constant_time == kernel.impl.startswith("snow32")


def test_snow32_comes_near_its_bound_without_tables():
    (row,) = api.run("uea2", "snow32", core="cv32e40x", bytes=1500).itertuples()
    assert 11 / 4 < row.cycles_per_byte <= 3.6  # a word takes eleven instructions
    assert row.table_bytes == 0


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("uea2 --impl snow", "uea2/snow needs vectors, and core cv32e40x has no vector unit"),
        ("snowv-gcm --impl tables", "snowv-gcm/tables is for RV64, and core cv32e40x is RV32"),
        ("uea2 --impl snow32-bytes --core inorder", "is for RV32, and core inorder is RV64"),
    ],
)
def test_a_kernel_that_the_core_cannot_run_is_refused_by_name(arguments, message):
    done = snowrv("run", "--core", "cv32e40x", *arguments.split())
    assert (done.returncode, message in " ".join(done.stderr.split())) == (2, True), done.stderr


def test_a_study_leaves_it_out_with_a_note(tmp_path):
    (tmp_path / "study.toml").write_text(
        'format = 1\ntitle = "A"\n[axes]\nalgorithm = "uea2"\nimpl = ["tables", "snow", "snow32"]\n'
        'core = "cv32e40x"\nbytes = 64\n'
    )
    done = succeeds("study", tmp_path / "study.toml", "--out", tmp_path / "out")
    assert "uea2/snow needs vectors" in " ".join((done.stdout + done.stderr).split())
    assert len((tmp_path / "out/results.csv").read_text().splitlines()) == 1 + 2
