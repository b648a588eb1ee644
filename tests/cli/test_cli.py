"""The commands, as a user runs them."""

import csv
import json
import shutil

import pytest
from common import DATA, repeated, snowrv, succeeds

from snowrv import api
from snowrv.build.spike import find_spike
from snowrv.build.tools import require_header
from snowrv.errors import ToolError
from snowrv.measure.record import load_results
from snowrv.support import paths
from snowrv.support.numbers import three_figures
from snowrv.workloads.catalogue import all_kernels, kernels_of

UEA2 = DATA / "vectors/uea2.json"
RUN = ["run", "uea2", "--impl", "tables"]


def assert_refused(done, *phrases):
    assert (done.returncode, done.stdout) == (2, "")
    (message,) = [line for line in done.stderr.splitlines() if line.startswith("snowrv:")]
    assert "Traceback" not in done.stderr
    for phrase in phrases:
        assert phrase in message


@pytest.mark.quick
def test_run_as_json_and_as_text():
    options = ["--bytes", 100, "--streams", 3, "--core", "sdr", "--sim", "spike"]
    result = json.loads(snowrv(*RUN, *options, "--json").stdout)
    expected = {"algorithm": "uea2", "impl": "tables", "core": "sdr", "sim": "spike", "bytes": 100}
    assert result.items() >= (expected | {"streams": 3, "verified": True}).items()
    assert result["cycles"] == result["instructions"] == round(result["cycles_per_byte"] * 300)
    assert f"{result['cycles']:,} cycles" in snowrv(*RUN, *options).stdout


def test_an_empty_message_has_no_rate():
    assert json.loads(snowrv(*RUN, "--bytes", 0, "--json").stdout)["cycles_per_byte"] is None
    assert snowrv(*RUN, "--bytes", 0).returncode == 0


@pytest.mark.parametrize("chosen", [["128-EEA1"], repeated([])], ids=["one", "all"])
def test_list(chosen):
    rows = json.loads(succeeds("list", "--json", *chosen).stdout)["implementations"]
    verdicts = {(row["algorithm"], row["impl"]): row["constant_time"] for row in rows}
    assert len(verdicts) == len(kernels_of("uea2") if chosen else all_kernels())
    assert (verdicts["uea2", "tables"], verdicts["uea2", "snow"]) == (False, True)
    (row,) = [row for row in rows if (row["algorithm"], row["impl"]) == ("uea2", "rvv")]
    words = succeeds("list", *chosen).stdout.replace(",", " ").replace(")", " ").split()
    assert len(row["kernels"]) > 1
    assert {f"rvv:{name}" for name in row["kernels"]} <= set(words)


def test_doctor_runs_a_kernel():
    assert "gave the right output" in succeeds("doctor").stdout


def test_check_passes_good_files():
    done = snowrv("check", UEA2, DATA / "vectors/snowv.json", "--set", "vector.vlen=512")
    assert done.returncode == 0
    assert "uea2/sdr: 9 of 9 cases passed" in done.stdout


@pytest.mark.parametrize(
    ("algorithm", "field"),
    [
        ("uea2", "output"),
        ("uea2", "key"),
        ("uia2", "mac"),
        ("snowv", "iv"),
        ("snowv-gcm", "tag"),
        ("pdcp", "header"),
        ("pdcp", "integrity_key"),
    ],
)
def test_one_changed_bit_fails_and_names_the_case(algorithm, field, tmp_path):
    document = json.loads((DATA / f"vectors/{algorithm}.json").read_text())
    case = document["cases"][4]
    case[field] = f"{int(case[field][0], 16) ^ 1:x}{case[field][1:]}"
    case["name"] = "[bold]the <changed> one"
    (tmp_path / "changed.json").write_text(json.dumps(document))
    done = snowrv("check", tmp_path / "changed.json", "--impl", "tables")
    assert done.returncode == 1
    assert "8 of 9 cases passed" in done.stdout
    assert case["name"] in done.stdout
    assert case["name"] in done.stderr


@pytest.mark.quick
@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["run", "uea", "--impl", "sdr"], ["unknown algorithm 'uea'", "Did you mean 'uea2'"]),
        (["run", "uea2", "--impl", "table"], ["Did you mean 'tables'"]),
        ([*RUN, "--core", "inoder"], ["Did you mean 'inorder'"]),
        ([*RUN, "--core", "absent.toml"], ["absent.toml: No such file"]),
        ([*RUN, "--sim", "qemu"], ["unknown simulator 'qemu'"]),
        ([*RUN, "--compiler", "icc"], ["unknown compiler"]),
        (["run", "uea2", "--impl", "sdr", "--compiler", "gcc"], ["use --compiler clang"]),
        ([*RUN, "--set", "vector.vlenn=256"], ["unknown key 'vlenn'", "Did you mean 'vlen'"]),
        ([*RUN, "--bytes", 4194305], ["from 0 to 4194304", "4 MiB"]),
        ([*RUN, "--bytes", 1 << 20, "--streams", 5], ["4 MiB over all streams"]),
        ([*RUN, "--bytes", -1], ["--bytes must be from 0"]),
        ([*RUN, "--streams", 0], ["--streams must be from 1"]),
        ([*RUN, "--spike", "/nowhere"], ["no Spike installation at /nowhere", "--spike"]),
        (["run", "nea4", "--impl", "sdr"], ["nea4 has no 'sdr' implementation"]),
        (["check", "absent.json"], ["absent.json: No such file"]),
        (["check", UEA2, "--impl", "tabels"], ["Did you mean 'tables'"]),
        (["reproduce", "--out", UEA2], ["choose another --out"]),
    ],
)
def test_bad_input(arguments, phrases):
    assert_refused(snowrv(*arguments), *phrases)


def test_a_terminal_without_unicode(tmp_path):
    vectors = shutil.copy(UEA2, tmp_path / "vectors for Zo\u00eb.json")
    done = snowrv("check", vectors, "--impl", "sdr", PYTHONIOENCODING="ascii")
    assert (done.returncode, "9 of 9" in done.stdout) == (0, True)


def test_a_missing_tool(tmp_path):
    assert_refused(snowrv(*RUN, PATH=str(tmp_path)), "clang-19", "make setup")
    done = snowrv("doctor", PATH=str(tmp_path))
    assert (done.returncode, "BROKEN" in done.stdout) == (2, True)


def test_a_missing_header():
    with pytest.raises(ToolError, match="install the package absent-dev"):
        require_header("absent/header.hpp", "absent-dev")


def test_a_cache_that_cannot_be_written():
    assert_refused(snowrv(*RUN, SNOWRV_CACHE=str(UEA2 / "cache")), "SNOWRV_CACHE")


def test_a_named_spike_and_a_core_file_in_a_folder_with_spaces(tmp_path):
    folder = tmp_path / "my cores"
    folder.mkdir()
    core = shutil.copy(paths.CORES / "sdr.toml", folder / "mine.toml")
    done = snowrv(*RUN, "--core", core, "--spike", find_spike().prefix, "--json")
    assert json.loads(done.stdout)["core"] == "mine"


@pytest.mark.usefixtures("studies")
def test_reproduce(tmp_path):
    out = tmp_path / "new folder"
    done = snowrv("reproduce", "--out", out)
    assert done.returncode == 0
    records = load_results(out / "results.json")
    assert {record.bytes for record in records} >= {64, 1500, 16384}
    assert all(record.verified for record in records)

    cycles = {
        (record.impl, record.algorithm, record.core, record.bytes, record.streams): record.cycles
        for record in records
    }
    rows = list(csv.DictReader((out / "results.csv").read_text().splitlines()))
    assert len(rows) == len(cycles) == len(records)
    for row in rows:
        work = (row["algorithm"], row["core"], int(row["bytes"]), int(row["streams"]))
        baselines = ["tables", "rvv", *(["zvk"] if row["core"] == "x100" else [])]
        if row["core"] in ("x60", "x100") and row["algorithm"] in ("uia2", "snowv-gcm", "pdcp"):
            baselines += ["tables-clmul", "rvv-clmul"]
        software = min(cycles[impl, *work] for impl in baselines)
        assert float(row["speedup"]) == pytest.approx(software / int(row["cycles"]))
        assert float(row["speedup_over_zvk"]) == pytest.approx(
            cycles["zvk", *work] / int(row["cycles"])
        )

    # 58.25 Gbit/s at 4.2 GHz is 0.577 cycles a byte.
    assert any(
        line.split()[:2] == ["16,384", "B"] and "0.577" in line for line in done.stdout.splitlines()
    )
    assert "derived from published rates" in done.stdout
    assert "gem5 Minor gem5 O3" in done.stdout
    assert "recorded ones" in (out / "simulators.md").read_text()
    assert max(map(len, done.stdout.splitlines())) <= 80

    # The paper's row: 36.2 Mbit/s, which is 2.51 times 14.4. Ours is at its 75 MHz.
    speedups, rates = (
        line.split() for line in done.stdout.splitlines() if " 2.51× " in line or " 36.2 " in line
    )
    assert (speedups[0], rates[0]) == ("sdr", "sdr")
    assert (speedups[1], rates[1]) == ("2.51×", "36.2")
    ours = 8 * 1500 * 75 / cycles["sdr", "uea2", "sdr", 1500, 1]
    assert float(rates[2]) == pytest.approx(ours, rel=0.005)
    assert "SNOW-V-GCM" in done.stdout
    for name in ("speedup", "throughput", "side-by-side"):
        assert (out / f"{name}.png").read_bytes().startswith(b"\x89PNG")
        assert "<svg" in (out / f"{name}.svg").read_text()


@pytest.mark.usefixtures("studies")
def test_reproduce_in_brief_is_one_screen(tmp_path):
    done = succeeds("reproduce", "--brief", "--out", tmp_path)
    assert len((done.stdout + done.stderr).splitlines()) <= 24
    assert max(map(len, done.stdout.splitlines())) <= 80
    papers, ours = (line.split() for line in done.stdout.splitlines() if line.startswith("UEA2"))
    rate = three_figures(api.run("uea2", "snow", core="x60")["gbit_per_s"].item())
    assert (papers[1:3], len(papers), ours[1]) == (["36.2", "2.51×"], 5, f"{rate}†")
    assert f"{tmp_path}/report.html" in done.stderr
