"""What a study measures again, and what survives a kill: here, and on Dask's workers."""

import os
import re
import shutil
import subprocess
import sys
import time
from contextlib import ExitStack, contextmanager

import pytest
from common import edit, in_a_process, repeated, snowrv, snowrv_command, succeeds
from distributed import LocalCluster

from snowrv import api
from snowrv.errors import WrongResultError
from snowrv.support import paths
from snowrv.workloads.catalogue import find_kernel

MIXED = """\
format = 1
title = "Two algorithms on two cores"
[axes]
algorithm = ["speck", "uea2"]
impl = ["rvv", "xspeck"]
core = ["inorder", "narrow"]
bytes = 64
"""
ON_EACH_CORE = 2 + len(find_kernel("uea2", "rvv").each)  # each kernel is cached on its own
POINTS = 2 * ON_EACH_CORE
IN_TWO_STAGES = """\
(* keep_hierarchy *)
module inverted_sum (input [31:0] a, b, output [31:0] y);
  add_xor add (.a(a), .b(b), .c(~32'd0), .result(y));
endmodule
module vspeck_vv (input [31:0] vd, vs2, vs1, output [31:0] result);
  wire [31:0] there, back;  // vs2 again
  inverted_sum first (vs2, vs1, there), second (there, vs1, back);
  add_xor half_round (.a({vd[7:0], vd[31:8]}), .b(back), .c(vs1), .result(result));
endmodule
"""


def sweep(folder, count):
    text = 'format = 1\ntitle = "t"\n[axes]\nalgorithm = "snowv"\nimpl = "snow:pairs"\n'
    (folder / "sweep.toml").write_text(f"{text}bytes = {list(range(count))}\n[[tables]]\n")
    return folder / "sweep.toml"


def cached(done):
    return int(re.search(r"([\d,]+) of [\d,]+ points are cached", done.stderr)[1].replace(",", ""))


def finished(cache):
    return len(list(cache.glob("points/*/*.json")))


@contextmanager
def started(command, **options):
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL, **options
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_for_points(cache, count, process):
    while finished(cache) < count:
        assert process.poll() is None
        time.sleep(0.02)


def test_a_second_run_measures_nothing_and_writes_the_same(own, no_points):
    (own / "study.toml").write_text(MIXED)
    first, second = (succeeds("study", "study.toml", "--out", name) for name in ("a", "b"))
    assert (cached(first), cached(second), first.stdout) == (0, POINTS, second.stdout)
    third = succeeds("study", "study.toml", "--out", "c", SNOWRV_CACHE=str(_emptied(no_points)))
    assert cached(third) == 0
    for file in (own / "a").iterdir():
        assert (
            file.read_bytes()
            == (own / "b" / file.name).read_bytes()
            == (own / "c" / file.name).read_bytes()
        )


def _emptied(cache):
    for kind in ("points", "figures"):
        (cache / kind).rename(cache / f"old {kind}")
    return cache


@pytest.mark.usefixtures("described")
def test_an_edit_reruns_just_what_it_touches(own, no_points):
    (own / "rtl/vspeck_vv.v").unlink()  # so that the function gives the latency
    (own / "study.toml").write_text(MIXED + "[[tables]]\n")
    succeeds("study", "study.toml")
    instruction = own / "isa-spec/xspeck/vspeck.vv.yaml"
    edits = [
        (own / "kernels/speck.c", "// Speck64", "// The cipher Speck64", 0),
        (own / "kernels/speck.c", "#pragma clang loop unroll(full)", "", 4),
        (own / "kernels/speck.py", "MASK = 0xFFFFFFFF", "MASK = 2**32 - 1", 4),
        (own / "cores/narrow.toml", "dlen = 128", "dlen = 64", ON_EACH_CORE),
        (instruction.with_name("semantics.hpp"), "// What each", "// This is what each", 0),
        (instruction, "Rotate, add", "Turn, add", 0),
        (instruction, "[add]", "[add, add]", 0),
        (instruction.with_name("semantics.hpp"), "rotr(vd, 8)", "rotl(vd, 24)", 2),
    ]
    for path, old, new, touched in edits:
        edit(path, old, new)
        assert POINTS - cached(succeeds("study", "study.toml")) == touched, new


@pytest.mark.usefixtures("described")
def test_a_notebook_sees_an_edit(own):
    before = api.run("speck", "xspeck")["cycles"].item()
    (own / "rtl/vspeck_vv.v").write_text(IN_TWO_STAGES)
    assert api.run("speck", "xspeck")["cycles"].item() > before


def test_a_killed_study_loses_no_finished_point(tmp_path, no_points):
    arguments = ["study", sweep(tmp_path, 300), "--out", tmp_path / "out"]
    with started(snowrv_command(*arguments)) as process:
        wait_for_points(no_points, 60, process)
    kept = finished(no_points)
    assert (kept < 300, (tmp_path / "out/results.jsonl").exists()) == (True, False)
    next(no_points.glob("points/*/*.json")).write_text(
        '{"format": 1, "algo'
    )  # as after a power cut
    assert cached(succeeds(*arguments)) == kept - 1
    assert list(api.load(tmp_path / "out/results.jsonl")["bytes"]) == list(range(300))


def test_two_studies_share_a_cache_at_once(tmp_path, no_points):
    study = sweep(tmp_path, 40)
    with started(snowrv_command("study", study, "--out", tmp_path / "a")) as other:
        succeeds("study", study, "--out", tmp_path / "b")
        assert other.wait() == 0
    assert (tmp_path / "a/results.jsonl").read_text() == (tmp_path / "b/results.jsonl").read_text()


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on loopback. They have their own cache, and no workspace."""
    elsewhere = tmp_path / "another machine"
    elsewhere.mkdir()
    with (
        LocalCluster(n_workers=0, host="127.0.0.1", dashboard_address="127.0.0.1:0") as local,
        ExitStack() as stack,
    ):
        command = [sys.executable, "-m", "distributed.cli.dask_worker", local.scheduler_address]
        command += [
            "--host",
            "127.0.0.1",
            "--nthreads",
            "1",
            "--no-nanny",
            "--no-dashboard",
            "--dashboard-address",
            "127.0.0.1:0",
        ]
        for kind in ("runner", "digests"):  # slow to build
            (elsewhere / kind).symlink_to(paths.cache_root() / kind)
        options = {"cwd": elsewhere, "env": os.environ | {"SNOWRV_CACHE": str(elsewhere)}}
        workers = [stack.enter_context(started(command, **options)) for _ in range(2)]
        local.wait_for_workers(2, timeout=120)
        yield local.scheduler_address, workers, elsewhere


def test_dask_gives_the_same_records_though_a_worker_dies(own, no_points, cluster):
    address, workers, elsewhere = cluster
    (own / "study.toml").write_text(MIXED.replace("64", str(list(range(20)))) + "[[tables]]\n")
    with started(
        snowrv_command("study", "study.toml", "--out", "there", "--scheduler", address)
    ) as client:
        wait_for_points(no_points, 20, client)
        workers[0].kill()
        assert finished(no_points) < 20 * POINTS
        assert client.wait() == 0
    assert {path.name for path in elsewhere.iterdir()} == {"runner", "plugin", "digests"}
    (no_points / "points").rename(no_points / "old points")
    assert cached(succeeds("study", "study.toml", "--out", "here")) == 0
    assert (own / "there/results.jsonl").read_text() == (own / "here/results.jsonl").read_text()


def test_a_scheduler_address_that_makes_no_sense(tmp_path):
    done = snowrv(
        "study", sweep(tmp_path, 2), "--out", tmp_path, "--scheduler", "nonsense://127.0.0.1:1"
    )
    assert (done.returncode, "--scheduler nonsense://" in done.stderr) == (2, True)


ONE_POINT = 'format = 1\ntitle = "t"\n[axes]\nalgorithm = "speck"\nimpl = "xspeck"\n[[tables]]\n'


def passes_and_then_fails(own, path, old, new):
    (own / "study.toml").write_text(ONE_POINT)
    assert [cached(succeeds("study", "study.toml")) for _ in range(3)][-1] == 1
    edit(path, old, new)
    done = snowrv("study", "study.toml")
    assert (done.returncode, "differs from byte" in done.stderr) == (1, True), done.stderr


@pytest.mark.parametrize(
    ("file", "top", "rounds"),
    [
        ("kernels/helper.py", "import helper", "helper.ROUNDS"),
        ("kernels/package/helper.py", "from package.helper import ROUNDS", "ROUNDS"),
        ("lib/helper.py", "import sys; sys.path.append('lib'); import helper", "helper.ROUNDS"),
        # Only for a size that no trial before the study has.
        ("kernels/helper.py", "", "__import__('helper').ROUNDS if len(message) > 999 else 26"),
        ("rounds.txt", "", "int(open('rounds.txt').read()[-2:])"),
    ],
)
def test_an_edit_to_anything_that_the_reference_reads(own, no_points, file, top, rounds):
    (own / file).parent.mkdir(exist_ok=True)
    (own / file).write_text("ROUNDS = 26")
    edit(own / "kernels/speck.py", "import struct", f"import struct\n{top}")
    edit(own / "kernels/speck.py", "range(26)", f"range({rounds})")
    passes_and_then_fails(own, own / file, "26", "25")


def test_a_notebook_sees_an_edit_to_a_module_of_the_reference(own):
    (own / "kernels/helper.py").write_text("ROUNDS = 26")
    edit(own / "kernels/speck.py", "range(26)", "range(__import__('helper').ROUNDS)")
    assert api.run("speck", "rvv")["verified"].item()
    edit(own / "kernels/helper.py", "26", "25")
    with pytest.raises(WrongResultError):
        api.run("speck", "rvv")


@pytest.mark.usefixtures("described")
def test_an_edit_to_a_function_that_the_semantics_names_without_calling(own, no_points):
    folder = own / "isa-spec/xspeck"
    other = (folder / "vspeck.vv.yaml").read_text().replace("vspeck", "vother")
    (folder / "vother.vv.yaml").write_text(other.replace("0b111111", "0b111110"))
    edit(folder / "extension.yaml", "[vspeck.vv]", "[vspeck.vv, vother.vv]")
    edit(folder / "semantics.hpp", "vspeck_vv", "vother_vv")
    through_a_pointer = (
        "constexpr auto kRound = vother_vv;\n"
        "using snow::Word;\n"
        "constexpr Word vspeck_vv(Word vd, Word vs2, Word vs1) { return kRound(vd, vs2, vs1); }\n"
    )
    edit(folder / "semantics.hpp", "}  // namespace", f"{through_a_pointer}}}  // namespace")
    passes_and_then_fails(own, folder / "semantics.hpp", "rotr(vd, 8)", "rotr(vd, 9)")


@pytest.mark.parametrize("name", ["shift.hpp", "parts/shift.def", repeated("../shift.hpp")])
def test_an_edit_to_a_file_that_the_semantics_includes(own, no_points, name):
    folder = own / "isa-spec/xspeck"
    (folder / "parts").mkdir()
    (folder / name).write_text("#pragma once\nconstexpr int kShift = 8;\n")
    edit(
        folder / "semantics.hpp",
        "#include <bit>\n",
        "#include <bit>\n" + f'#include "{name}"\n' * 2,
    )
    edit(folder / "semantics.hpp", "rotr(vd, 8)", "rotr(vd, kShift)")
    passes_and_then_fails(own, folder / name, "8", "9")


def test_an_edit_to_the_code_that_interprets_a_core(tmp_path, no_points):
    package = shutil.copytree(paths.PACKAGE, tmp_path / "copy/snowrv")
    for folder in (
        "isa-spec",
        "spike-ext",
        "gem5-model",
        "llvm-patch",
        "kernels",
        "rtl",
        "experiments",
    ):
        package.with_name(folder).symlink_to(paths.ROOT / folder)

    def cached_points():
        return cached(
            in_a_process("study", sweep(tmp_path, 1), "--out", tmp_path, cwd=package.parent)
        )

    assert [cached_points(), cached_points()] == [0, 1]
    edit(package / "spec/core.py", "min(self.dlen, self.vlen)", "min(self.dlen, self.vlen)  # bits")
    assert cached_points() == 1
    edit(package / "spec/core.py", "min(self.dlen, self.vlen)", "min(self.dlen, self.vlen) // 2")
    assert cached_points() == 0
