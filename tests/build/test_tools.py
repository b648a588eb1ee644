"""Finding tools, and doing without those that only some commands need."""

import os
import shutil
import subprocess

import pytest
from common import snowrv, succeeds

from snowrv.build import downloads, spike
from snowrv.build.tools import CLANG
from snowrv.errors import MissingToolError, ToolError
from snowrv.support import paths
from snowrv.support.numbers import three_figures
from snowrv.synth import default_library
from snowrv.synth.results import recorded_synthesis


def script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


@pytest.mark.parametrize(
    ("present", "chosen"),
    [
        ({"clang-19": 19, "clang-22": 22}, "clang-19"),
        ({"clang": 14, "clang-22": 22}, "clang-22"),
        ({"clang": 20}, "clang"),
    ],
)
def test_clang_19_is_preferred_and_a_newer_one_will_do(present, chosen, tmp_path, monkeypatch):
    for name, version in present.items():
        script(tmp_path / name, f"echo Some clang version {version}.1.0")
    monkeypatch.setenv("PATH", str(tmp_path))
    assert CLANG.path == str(tmp_path / chosen)


def test_an_older_clang_is_refused(tmp_path, monkeypatch):
    script(tmp_path / "clang", "echo Debian clang version 14.0.6")
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingToolError, match="nor is a newer one; run `make setup`"):
        _ = CLANG.path


def test_another_processor_is_told_to_name_its_own_spike(monkeypatch):
    monkeypatch.setattr("platform.machine", lambda: "aarch64")
    with pytest.raises(ToolError, match=r"aarch64.*--spike"):
        spike._fetched_package()


def test_a_failed_download_leaves_nothing_and_a_finished_one_is_kept(tmp_path, monkeypatch):
    def fails(folder):
        (folder / "half").touch()
        raise ToolError("no network")

    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    with pytest.raises(ToolError, match="no network"):
        downloads.downloaded("thing", fails)
    downloads.downloaded("thing", lambda folder: (folder / "whole").touch())
    assert [path.name for path in downloads.downloaded("thing", fails).iterdir()] == ["whole"]


def test_a_library_that_cannot_be_had_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(default_library, "INSTALLED", tmp_path / "absent.lib")
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MissingToolError, match=r"qflow-tech-osu018.*--liberty"):
        default_library.default_liberty()


@pytest.fixture
def without_hardware_tools(tmp_path):
    """A PATH with every other program."""
    (folder := tmp_path / "bin").mkdir()
    for name in set(os.listdir("/usr/bin")) - {"yosys", "sta", "verilator"}:  # noqa: PTH208
        (folder / name).symlink_to(f"/usr/bin/{name}")
    return str(folder)


def test_without_synthesis_a_study_loses_only_its_own_units_area(own, without_hardware_tools):
    done = succeeds("study", "studies/speck.toml", PATH=without_hardware_tools)
    words = " ".join(done.stdout.split())
    assert ("has no area" in words, "`make hardware`" in words, "×" in words) == (True, True, True)
    done = snowrv("synth", PATH=without_hardware_tools)
    assert (done.returncode, "`make hardware`" in done.stderr) == (2, True)


def test_without_synthesis_the_recorded_areas_show(tmp_path, without_hardware_tools):
    axes = 'axes = { algorithm = "uea2", impl = "zk", core = "cv32e40x", bytes = 8 }'
    study = tmp_path / "areas.toml"
    study.write_text(f'format = 1\ntitle = "t"\n{axes}\ntables.values = "pipelined_kge"')
    done = succeeds("study", study, "--out", tmp_path, PATH=without_hardware_tools)
    assert (
        three_figures(
            recorded_synthesis().by_name["aes32"].inside("cv32e40x").pipelined_nand2 / 1000
        )
        in done.stdout
    )


def test_doctor_is_not_fooled_by_a_tool_that_only_gives_its_version(tmp_path, no_points):
    tools = ["dtc", "verilator", "riscv64-unknown-elf-gcc"]
    for tool in tools:
        asked = f'--version) echo 99;; *-print-*) {shutil.which(tool)} "$@";;'
        script(tmp_path / tool, f'case "$*" in {asked} *) exit 1;; esac')
    report = succeeds("doctor", PATH=f"{tmp_path}:{os.environ['PATH']}").stdout
    assert [tool for tool in tools if f"optional {tool}: " not in report] == []


@pytest.mark.parametrize(("version", "warned"), [("25.0.0.1", True), ("24.0.0.1", False)])
def test_an_untried_gem5_is_named_before_it_is_built(version, warned, tmp_path):
    (tmp_path / "src/base").mkdir(parents=True)
    (tmp_path / "src/base/version.cc").write_text(f'const char *gem5Version = "{version}";')
    succeeds("new", tmp_path / "mine")
    building = succeeds("generate", "--out", tmp_path / "build/snowrv", cwd=tmp_path / "mine")
    running = snowrv("run", "uea2", "--impl=snow", "--sim=gem5", "--gem5", tmp_path)
    assert [f"is gem5 {version}" in done.stderr for done in (building, running)] == [warned] * 2


def test_make_alone_installs_no_tool_for_hardware_or_llvm():
    plan = subprocess.check_output(["make", "--dry-run", "all"], cwd=paths.ROOT, text=True)
    assert "g++" in plan
    assert [name for name in ("yosys", "verilator", "qflow", "llvm-19") if name in plan] == []
