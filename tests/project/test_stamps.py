"""What makes recorded evidence stale, tried on a copy of the project."""

import json
import shutil
import subprocess
import sys

import pytest
from common import edit

from snowrv.support import paths
from snowrv.support.digests import without_comments

COPIED = (
    "snowrv",
    "isa-spec",
    "spike-ext",
    "gem5-model",
    "llvm-patch",
    "kernels",
    "rtl",
    "experiments",
)

# Records made here and now, so that these tests hold whether or not the published ones are current.
RECORD = """
import json
from dataclasses import replace
from snowrv.build.generate.headers import extras_digest
from snowrv.measure import chips, recorded
from snowrv.measure.timed_call import measure
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.gem5 import simulator
from snowrv.sim.gem5.find import Gem5
from snowrv.spec.silicon import KERNELS
from snowrv.synth.conditions import unit_digest
from snowrv.synth.results import RECORDED
from snowrv.synth.units import all_units

isa = simulator.built_in_isa()
simulator.find_gem5 = lambda _: Gem5(None, "24", extras_digest(isa), isa)
records = []
for point in POINTS:
    program = recorded.build_kernel(point.kernel)
    outcome = simulator._SPIKE.run(program, point.core, plan_calls(point), 200)
    origin = simulator.Gem5Simulator(True).origin(outcome, point.core)
    records.append(measure(replace(point, sim="spike")).model_copy(update=dict(origin, sim="gem5")))
recorded.write_recorded("gem5", records)
kernels, synthesis = json.loads(KERNELS.read_text()), json.loads(RECORDED.read_text())
for chip, each in kernels["chips"].items():
    each |= dict(chips.stamps_now(chip))
for unit in synthesis["units"]:
    unit["sha256"] = unit_digest(all_units()[unit["name"]])
KERNELS.write_text(json.dumps(kernels))
RECORDED.write_text(json.dumps(synthesis))
"""
POINTS = """
from snowrv.measure.point import Point
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

kernels = [find_kernel("uea2", "sdr"), find_kernel("snowv-gcm", "snow")]
POINTS = [Point(kernel, load_core("minor"), 64, sim="gem5") for kernel in kernels]
"""
REPORT = """
import json
from snowrv.measure.recorded import why_stale
from snowrv.report.silicon import silicon_chapter
from snowrv.synth.results import recorded_synthesis

stale = {str(point.kernel): why_stale(point) for point in POINTS if why_stale(point)}
figures = silicon_chapter().figures
stale |= {chip: "stale" for chip in ("x60", "x280") if figures[f"vector_kernels.mean.{chip}"].stale}
print(json.dumps(stale | dict.fromkeys(recorded_synthesis().stale(), "stale")))
"""
BOTH = ("uea2/sdr", "snowv-gcm/snow")
CHIPS = {"x60": "stale", "x280": "stale"}


def python(folder, *arguments):
    return subprocess.check_output([sys.executable, *arguments], cwd=folder, text=True)


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    for name in COPIED:
        shutil.copytree(paths.ROOT / name, folder / name)
    python(folder, "-c", POINTS + RECORD)
    return folder


@pytest.fixture
def changed(recorded):
    """Edits a file of the copy, for one test."""
    originals = {}

    def change(name, old, new):
        originals.setdefault(name, (recorded / name).read_bytes())
        edit(recorded / name, old, new)

    yield change
    for name, content in originals.items():
        (recorded / name).write_bytes(content)


def stale_in(folder):
    return json.loads(python(folder, "-c", POINTS + REPORT))


def test_comments_make_nothing_stale(recorded, changed):
    for name in (
        "isa-spec/semantics.hpp",
        "spike-ext/model/in_order.hpp",
        "gem5-model/decoder.hpp",
    ):
        changed(name, "#pragma once", "#pragma once  // why\n\n/* and\n why not */")
    changed("rtl/instructions/vsvxor_vv.v", "endmodule", "// why\nendmodule")
    changed("kernels/snowv-gcm/snow.S", "\nFUNCTION", "\n// why\nFUNCTION")
    for name in ("isa-spec/timing.toml", "experiments/cores/x60.toml"):
        changed(name, "\n[", "\n# why\n[")
    for name in ("snowrv/synth/cuts.py", "gem5-model/run_job.py"):
        changed(name, "\ndef ", "\n# why\ndef ")
    assert stale_in(recorded) == {}


@pytest.mark.parametrize(
    ("name", "old", "new", "stale"),
    [
        ("kernels/snowv-gcm/snow.S", "    ret", "    nop\n    ret", {BOTH[1]: "the kernel"}),
        (
            "snowrv/measure/warm_up.py",
            "the timed call {",
            "other keys {",
            dict.fromkeys(BOTH, "the calls"),
        ),
        (
            "experiments/cores/minor.toml",
            "miss_cycles = 5",
            "miss_cycles = 6",
            dict.fromkeys(BOTH, "the core"),
        ),
        (
            "isa-spec/semantics.hpp",
            "#pragma once",
            "#pragma once\nenum { kMore };",
            dict.fromkeys(BOTH, "the gem5 extras"),
        ),
        ("spike-ext/model/in_order.cpp", "std::max(", "std::min(", CHIPS),
        ("experiments/cores/x280.toml", "issue_width = 2", "issue_width = 1", {"x280": "stale"}),
        ("rtl/instructions/v3ghash_vv.v", "^ vs1", "| vs1", {"snow.v3ghash.vv": "stale"}),
    ],
)
def test_a_change_makes_just_its_own_evidence_stale(recorded, changed, name, old, new, stale):
    changed(name, old, new)
    assert stale_in(recorded) == stale


def test_what_is_stale_is_marked_wherever_it_is_shown(recorded, changed):
    axes = '[[axes]]\nalgorithm = "uea2"\nimpl = "sdr"\nbytes = 64\n'
    (recorded / "s.toml").write_text(
        'format = 1\ntitle = "t"\nrecorded = true\nfindings = "It takes {slow}."\n'
        f'figures.slow.where.sim = "gem5"\n{axes}sim = "gem5"\ncore = "minor"\n{axes}core = "x60"\n'
    )

    def shown():
        printed = " ".join(python(recorded, "-m", "snowrv", "study", "s.toml").split())
        picture = (recorded / "results/s/plot.svg").read_text()
        words = ("(stale).", "!", "Stale: the core changed", "(stale: the core has changed")
        return [*(each in printed for each in words), "Stale: the core" in picture]

    assert not any(shown())
    changed("experiments/cores/minor.toml", "miss_cycles = 5", "miss_cycles = 6")
    changed("experiments/cores/x60.toml", "issue_width = 2", "issue_width = 1")
    assert all(shown())


@pytest.mark.quick
@pytest.mark.parametrize(
    ("name", "text", "code"),
    [
        ("a.c", 'f("// kept", \'"\'); // gone\n/* gone */\n', 'f("// kept", \'"\');'),
        ("a.v", "x = 4'b1; // synthesis translate_off", "x = 4'b1; // synthesis translate_off"),
        ("a.py", '"""Gone."""\nx = "# kept"  # gone\n', 'x = "# kept"'),
        ("a.txt", "# kept", "# kept"),
    ],
)
def test_only_comments_are_left_out_of_a_stamp(name, text, code):
    assert without_comments(text, name) == code
