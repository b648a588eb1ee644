"""Study files, through the command."""

import json

import pytest
from common import snowrv, succeeds

from snowrv import api
from snowrv.measure.point import Point
from snowrv.measure.record import load_results
from snowrv.measure.timed_call import measure
from snowrv.report.chapter import chapter
from snowrv.spec.core_files import load_core
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies
from snowrv.support import paths
from snowrv.workloads.catalogue import find_kernel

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

    row = next(line for line in done.stdout.splitlines() if "snow 64 B vector.dlen=128" in line)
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
        ("[64]", str(list(range(7000))), "limit of 100,000 points"),
    ],
)
def test_a_bad_study_is_refused_before_anything_runs(old, new, message, tmp_path):
    done = run_study(tmp_path, STUDY.replace(old, new))
    assert (done.returncode, "study.toml" in done.stderr, message in done.stderr) == (2, True, True)
    assert not (tmp_path / "out").exists()


@pytest.mark.parametrize("path", sorted(paths.STUDIES.glob("*.toml")), ids=lambda lab: lab.stem)
def test_our_own_studies_are_valid(path):
    assert plan_study(path).entries


SHORT = """\
format = 1
title = "What if"
baseline.impl = ["tables", "rvv"]

[axes]
algorithm = "uea2"
impl = "snow"
bytes = [64, "imix"]
warm = [true, false]
set.vector.vlen = 512
set.custom.latency.snow.v3gz.vv = 30
"""


UEA2 = 'format = 1\ntitle = "t"\n[axes]\nalgorithm = "uea2"\n'


def write(folder, text):
    (folder / "study.toml").write_text(text, "utf-8")
    return folder / "study.toml"


def test_a_short_study_as_a_frame(tmp_path):
    frame = api.study(write(tmp_path, SHORT))
    assert len(frame) == 12
    ours = frame.query("impl == 'snow'").set_index(["packet_mix", "warm"])
    settings = {"vector.vlen": 512, "custom.latency.snow.v3gz.vv": 30}

    def cycles(impl):
        return api.run("uea2", impl, bytes=64, warm=False, set=settings)["cycles"].item()

    assert ours.loc[("", False), "cycles"] == cycles("snow")
    assert ours.loc[("", False), "gain"] == pytest.approx(
        min(cycles("tables"), cycles("rvv")) / cycles("snow")
    )
    mixed = ours.loc[("imix", True)]
    assert (mixed["streams"], mixed["bytes"], mixed["vector.vlen"]) == (12, 340, 512)
    assert mixed["cycles_per_byte"] == mixed["cycles"] / (7 * 40 + 4 * 576 + 1500)


def test_there_is_no_speedup_over_half_of_the_software_baseline(tmp_path):
    text = UEA2 + 'impl = ["tables", "snow"]\n'
    assert api.study(write(tmp_path, text))["speedup"].isna().all()
    asked = api.study(write(tmp_path, text + '[[tables]]\nvalues = "speedup"')).set_index("impl")
    assert asked["speedup"]["snow"] == asked["cycles"]["rvv"] / asked["cycles"]["snow"]


def test_a_dry_run_only_counts(tmp_path):
    done = succeeds("study", write(tmp_path, SHORT), "--dry-run", cwd=tmp_path)
    assert done.stdout == "12 points, 8 of them added as baselines\n"
    assert [path.name for path in tmp_path.iterdir()] == ["study.toml"]


@pytest.mark.quick
@pytest.mark.parametrize(
    ("addition", "message"),
    [
        ("stream = 2", "study.toml:12: axes.0: unknown key 'stream'. Did you mean 'streams'"),
        ("streams = 100", "study.toml:5: --streams must be from 1 to 85, not 100"),
        ("set.l1d.size_kb = 8", "Did you mean 'size_kib'"),
        ('set.vector.chaining = "beet"', "must be 'none'"),
        ("[mixes]\nmine = [100, -5]", "mixes.mine.1: must be from 0"),
        ("set.issue_width = 0", "must be from 1 to 16"),
        ('[[tables]]\nrows = "byts"', "study.toml:12: unknown axis 'byts'. Did you mean 'bytes'"),
        ('[[tables]]\nvalues = "speed-up"', "Did you mean 'speedup'"),
        ('[[tables]]\nname = "../up"', "tables.0.name"),
        ("[[tables]]\nwhere.bytes = 65", "study.toml:13: the study has no point with"),
        ('[[tables]]\nwhere.impl = "snw"', "Did you mean 'snow'"),
        ('[[plots]]\nx = "vector.dlen"', "study.toml:13: unknown axis 'vector.dlen'"),
        ('[[plots]]\nx = "bytes"\npublished = "sdr"', "Did you mean 'sdr10'"),
        ("[figures]\nbest.where.bytes = 64", "selects 2 points; add warm"),
    ],
)
def test_a_mistake_is_named_before_anything_runs(addition, message, tmp_path):
    done = snowrv("study", write(tmp_path, SHORT + addition), "--dry-run")
    assert (done.returncode, "study.toml" in done.stderr, message in done.stderr) == (
        2,
        True,
        True,
    ), done.stderr


def test_a_failed_point_costs_no_other(tmp_path):
    text = UEA2 + 'impl = ["tables", "rvv"]\ncompiler = ["clang", "gcc"]\n'
    done = snowrv("study", write(tmp_path, text), "--out", tmp_path)
    assert (done.returncode, "1 of 4 points failed" in done.stderr) == (2, True)
    assert len(api.load(tmp_path / "results.jsonl")) == 3
    assert "gcc builds only scalar kernels" in (tmp_path / "report.html").read_text()
    with pytest.warns(UserWarning, match="1 points failed"):
        assert len(api.study(tmp_path / "study.toml")) == 3


def test_a_study_whose_every_point_fails_still_reports(tmp_path):
    text = UEA2 + 'impl = "rvv"\ncompiler = "gcc"\nbytes = [1, 2]\n'
    done = snowrv("study", write(tmp_path, text), "--out", tmp_path)
    assert (done.returncode, done.stderr.splitlines()[-1]) == (2, "snowrv: 2 of 2 points failed")


def test_a_study_sweeps_a_setting_that_is_a_word(tmp_path):
    text = UEA2 + 'impl = "rvv"\nbytes = 64\nset.vector.chaining = ["none", "beat"]\n'
    frame = api.study(write(tmp_path, text))
    assert list(frame["vector.chaining"]) == ["none", "beat"]
    for word, swept in zip(["none", "beat"], frame["core_sha256"], strict=True):
        called = api.run("uea2", "rvv", bytes=64, set={"vector.chaining": word})
        typed = succeeds("run", "uea2", "--impl=rvv", "--json", f"--set=vector.chaining={word}")
        assert called["core_sha256"].item() == swept
        assert json.loads(typed.stdout)["provenance"]["core_sha256"] == swept
    assert frame["core_sha256"].is_unique


def test_named_figures_by_axes_and_as_summaries(tmp_path):
    figures = """[figures]
    each = { value = "cycles", by = ["impl", "bytes"] }
    most = { value = "cycles", summary = "most", by = "impl" }
    count = { value = "cycles", summary = "count" }
    faster = { value = "change", summary = "mean", where.impl = "snow" }
    apart = { value = "change", summary = "mean", absolute = true, where.impl = "snow" }
    """
    axes = 'impl = ["sdr", "snow"]\nbytes = [8, 64]\nbaseline.impl = "sdr"\n'
    (results,) = measure_studies([plan_study(write(tmp_path, UEA2 + axes + figures))])
    found = {name: figure.value for name, figure in chapter(results).figures.items()}
    cycles = {
        f"each.{impl}.{size}": api.run("uea2", impl, bytes=size)["cycles"].item()
        for impl in ("sdr", "snow")
        for size in (8, 64)
    }
    change = sum(50 * (cycles[f"each.snow.{n}"] / cycles[f"each.sdr.{n}"] - 1) for n in (8, 64))
    most = {f"most.{impl}": cycles[f"each.{impl}.64"] for impl in ("sdr", "snow")}
    assert found == pytest.approx(cycles | most | {"count": 4, "faster": change, "apart": -change})
