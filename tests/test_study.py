"""Study files, through the command."""

import pytest
from support import snowrv

from snowrv import paths
from snowrv.core import load_core
from snowrv.kernels import find_kernel
from snowrv.measure import measure
from snowrv.point import Point
from snowrv.record import load_results
from snowrv.study.plan import plan_study

STUDY = """\
format = 1
title = "Slow <b>S-boxes</b> | *all* of them"

[[axes]]
algorithm = ["uea2", "nea4"]
impl = ["sdr", "snow"]
core = ["my core.toml"]
bytes = [64]
set."vector.dlen" = [128, 256]

[[series]]
label = "as stated"

[[series]]
label = "slow"
set."custom.per_step" = 3
"""


def run_study(folder, text):
    (folder / "my core.toml").write_text((paths.CORES / "inorder.toml").read_text())
    (folder / "study.toml").write_text(text, "utf-8-sig", newline="\r\n")
    return snowrv("study", folder / "study.toml", "--out", folder / "out")


def test_a_study_gives_the_figures_of_single_runs(tmp_path):
    done = run_study(tmp_path, STUDY)
    assert done.returncode == 0, done.stderr
    assert len(load_results(tmp_path / "out/results.json")) == 12  # nea4 has no sdr kernel

    def cycles(*overrides):
        core = load_core("inorder", ["vector.dlen=128", *overrides])
        return measure(Point(find_kernel("uea2", "snow"), core, 64)).cycles

    row = next(it for it in done.stdout.splitlines() if "snow 64 B vector.dlen=128" in it)
    assert row.endswith(f"{cycles('custom.per_step=3') / cycles() - 1:+.1%}")
    table = (tmp_path / "out/table.md").read_text()
    assert table.startswith(r"# Slow \<b>S-boxes\</b> \| \*all\* of them")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("bytes =", "byts =", "Did you mean 'bytes'"),
        ('"nea4"', '"nea5"', "unknown algorithm 'nea5'"),
        ('"sdr", ', '"sbr", ', "Did you mean 'sdr'"),
        ("[64]", "[]", "axes.0.bytes"),
        ("[64]", "[-1]", "must be from 0"),
        ("[128, 256]", "[100]", "a power of two"),
        ('"slow"', '"as stated"', "a label of its own"),
        ('label = "slow"', 'label = "slow"\ncompiler = "clong"', "unknown compiler"),
        ("[64]", str(list(range(700))), "limit of 10,000 points"),
    ],
)
def test_a_bad_study_is_refused_before_anything_runs(old, new, message, tmp_path):
    done = run_study(tmp_path, STUDY.replace(old, new))
    assert (done.returncode, "study.toml" in done.stderr, message in done.stderr) == (2, True, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("path", sorted(paths.STUDIES.glob("*.toml")), ids=lambda it: it.stem)
def test_our_own_studies_are_valid(path):
    assert plan_study(path).rows
