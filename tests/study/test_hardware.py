"""What a study says of hardware: areas, latencies that could be built, energy, and budgets."""

import csv
import json
import re

import pytest
from common import edit, repeated, succeeds
from cycles import cycles_each

from snowrv import api
from snowrv.errors import BadInputError
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.report.chapter import chapter
from snowrv.spec.core_files import load_core
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies
from snowrv.synth.results import recorded_synthesis
from snowrv.workloads.catalogue import find_kernel

UNITS = recorded_synthesis().by_name
SNOW32 = [f"snow.{name}" for name in ("s1word", "s2word", "mulalpha", "divalpha", "swapxor")]
MODEM = """[axes]
algorithm = "uea2"
impl = ["tables", "zk", "snow32-bytes", "snow32"]
core = "cv32e40x"
bytes = 256
"""


def kge(*names, host=None):
    return sum(UNITS[name].inside(host).pipelined_nand2 for name in names) / 1000


@pytest.fixture
def study(tmp_path):
    def written(text):
        (tmp_path / "study.toml").write_text(f'format = 1\ntitle = "A study"\n{text}')
        return tmp_path / "study.toml"

    return written


def results_of(file):
    (results,) = measure_studies([plan_study(file)])
    return results


def test_an_implementations_area_is_the_same_on_all_its_work(study):
    frame = api.study(
        study(
            '[axes]\nalgorithm = "uea2"\nimpl = ["snow", "snow:slots"]\nbytes = [1500, "imix"]\n'
            'streams = 16\n[[tables]]\nvalues = "pipelined_kge"'
        )
    )
    assert {*frame["kernel"][:2]} == {"lanes", "inorder"}
    both, _, slots, _ = frame["pipelined_kge"]
    assert list(frame["pipelined_kge"]) == [both, both, slots, slots]
    assert both > slots == pytest.approx(kge("v3g_shared", "snow.v3glfsr.vv", "and_not", "and_not"))


def test_latencies_from_the_stages(study):
    series = '[[series]]\nlabel = "a"\nlatencies = "synthesised"\nset.custom.per_step = 1\n'
    series += '[[series]]\nlabel = "b"\nsboxes = "field"\n'
    plan = plan_study(study(f'[axes]\nalgorithm = "uea2"\nimpl = "snow"\n{series}'))
    table, field = (entry.point.core.settings for entry in plan.entries)
    assert table.custom.latency["snow.v3gz.vv"] == 1 + UNITS["v3g_shared"].stages
    assert table.vector.latency["ghash"] == 1 + UNITS["ghash"].stages
    assert field.custom.latency["snow.v3gz.vv"] == 1 + UNITS["v3g_shared-field"].stages
    assert field.vector.latency["aes"] == 1 + UNITS["aes_round-field"].stages
    assert "snow.vlaner.vv" not in field.custom.latency


@pytest.mark.parametrize(
    "setting", ["custom.latency.snow.vsvfsm.vv=2", "custom.minimum=1 custom.per_step=0"]
)
def test_run_says_when_a_latency_is_below_the_stages(setting):
    run, options = ("run", "snowv", "--impl=snow"), [f"--set={each}" for each in setting.split()]
    assert "optimistic" not in succeeds(*run).stdout
    warning = r"optimistic: snow.vsvfsm.vv has a latency of (2, .* 3|1, .* 2)\n"
    assert re.search(warning, succeeds(*run, *options).stdout)
    assert re.search(warning, succeeds(*run, *options, "--json").stderr)


def test_a_table_marks_just_those_figures(study):
    axes = (
        '[axes]\nalgorithm = "snowv"\nimpl = "snow"\nset.custom.latency."snow.vsvfsm.vv" = [2, 3]'
    )
    (table,) = chapter(results_of(study(axes))).tables
    assert [["‡" in cell for cell in row[1:3]] for row in table.sections[""]] == [
        [True] * 2,
        [False] * 2,
    ]
    assert "snow.vsvfsm.vv has a latency of 2, and its unit needs 3" in table.notes[-1]


@pytest.mark.parametrize(("core", "base"), [("inorder", 1), ("x60", 2)])
def test_by_default_the_unit_that_is_priced_gives_the_latency(study, core, base):
    assert UNITS["v3g_shared"].stages > UNITS["snow.v3gfsm.vv"].stages
    chained = cycles_each("snow.v3gfsm.vv v1, v1, v3", "vsetivli zero, 8, e32, m1, ta, ma", core)
    beats = 256 // load_core(core).settings.vector.dlen
    assert chained == beats - 1 + base + UNITS["v3g_shared"].stages
    axes = f'[axes]\nalgorithm = "uea2"\nimpl = "snow"\ncore = "{core}"\n'
    (row,) = api.study(study(f'{axes}[[tables]]\nvalues = "pipelined_kge"')).itertuples()
    wanted = kge("v3g_shared", "snow.v3glfsr.vv", *["and_not"] * (2 // beats))
    assert (row.optimistic, row.pipelined_kge) == ("", pytest.approx(wanted))


def test_each_pipe_that_an_instruction_may_use_needs_its_unit(study, tmp_path):
    rule = '[[rules]]\ninstructions = "vghsh.vv vgmul.vv"\npipes = 2'
    (tmp_path / "both.toml").write_text(f'format = 1\nextends = "x60"\n{rule}')
    axes = '[axes]\nalgorithm = "nia4"\nimpl = "zvk:halves"\ncore = ["x60", "both.toml"]\n'
    one, two = api.study(study(f'{axes}[[tables]]\nvalues = "pipelined_kge"'))["pipelined_kge"]
    assert two - one == pytest.approx(kge("ghash"))


@pytest.mark.parametrize(
    ("core", "settings", "mark"),
    [
        ("inorder", {"rules": [{"instructions": "custom", "latency": "2"}]}, "a latency of 2"),
        ("inorder", {"rules": [{"instructions": "custom", "latency": "latency - 1"}]}, "of 9"),
        ("x60", {"custom.latency.snow.v3gz.vv": 3}, "snow.v3gz.vv has a latency of 3"),
        ("x60", {"rules": [{"instructions": "custom", "cycles": "beats / 2"}]}, "fewer cycles"),
        ("x60", {"vector.shares_write_port": False}, "write port"),
        ("sdr", {}, "a latency of 1"),
    ],
)
def test_whatever_beats_the_unit_is_marked_in_the_apis_frame(core, settings, mark):
    assert mark in api.run("uea2", "snow:slots", core=core, set=settings)["optimistic"].item()


@pytest.mark.parametrize("core", ["inorder", "x60", repeated("c908"), repeated("x280")])
@pytest.mark.parametrize("algorithm", ["pdcp", "snowv-gcm"])
@pytest.mark.parametrize("impl", ["zk", "zvk", "sdr", "snow"])
def test_no_default_is_optimistic_and_all_that_runs_has_a_unit(core, algorithm, impl):
    point = Point(find_kernel(algorithm, impl), load_core(core), 200, streams=5)
    for record in map(measure, point.each):
        assert record.optimistic == []
        assert [name for name in record.added if not point.core.settings.unit_for(name)] == []


@pytest.mark.usefixtures("described")
def test_a_workspaces_unit_gives_its_latency_whatever_its_description_counts(own):
    run = ("run", "speck", "--impl=xspeck", "--bytes=64", "--json")
    before = json.loads(succeeds(*run).stdout)
    edit(own / "isa-spec/xspeck/vspeck.vv.yaml", "longest_path: [add]", "longest_path: [add, add]")
    after = json.loads(succeeds(*run).stdout)
    assert (after["cycles"], after["optimistic"]) == (before["cycles"], [])
    faster = succeeds(*run, "--set=custom.latency.acme.vspeck.vv=1")
    assert "optimistic: acme.vspeck.vv has a latency of 1, and its unit needs 2" in faster.stderr


def test_an_instruction_without_a_unit_has_no_area_and_no_budget_buys_it(own, study):
    sigma = '__asm__ volatile("sha256sig0 %0, %0" : "+r"(spare));'
    (own / "kernels/hashing.c").write_text(
        '#include "uea2/uea2.h"\nvoid snow_uea2_batch(const snow_uea2_job* jobs, size_t count) {\n'
        f"  size_t spare = 0; {sigma}\n  while (count--) uea2_alone(jobs++);\n}}\n"
    )
    with (own / "kernels/kernels.toml").open("a") as manifest:
        manifest.write(
            '[variants.sha]\nof = "snow32"\nalso = ["zknh"]\nrole = ""\n'
            '[algorithms.uea2]\nsources.sha = ["snow3g-snow32", "hashing.c"]\n'
        )
    axes = '[axes]\nalgorithm = "uea2"\nimpl = ["tables", "sha"]\ncore = "cv32e40x"\nstreams = 2\n'
    results = results_of(study(f'{axes}[[tables]]\nvalues = "pipelined_kge"'))
    assert results.frame["pipelined_kge"].fillna(-1).tolist() == [0, -1]
    assert "no unit: sha256sig0" in chapter(results).tables[0].notes[-1]
    best = results_of(study(f"{axes}[budget]\nat_most.pipelined_kge = 100")).search.best
    assert [record.impl for record in best.records.values()] == ["tables"]


def test_energy_comes_from_the_kernels_own_operations(study, tmp_path):
    file = study(MODEM + '[[tables]]\nvalues = "pj_per_byte"')
    done = succeeds("study", file, "--out", tmp_path / "out")
    assert "The rest of the core is not counted" in " ".join(done.stdout.split())
    with (tmp_path / "out/results.csv").open() as lines:
        rows = {row["impl"]: row for row in csv.DictReader(lines)}
    assert float(rows["tables"]["pj_per_byte"]) == 0
    assert float(rows["snow32"]["pipelined_kge"]) == pytest.approx(kge(*SNOW32))
    # A cipher's values look random. It has 33 clocks to start, and 64 with text.
    on_random = sum(
        UNITS[name].pj_per_operation * (64 if name == SNOW32[-1] else 64 + 33) for name in SNOW32
    )
    idle = 5 * 0.208 * int(rows["snow32"]["cycles"])  # five valid bits
    assert float(rows["snow32"]["pj_per_byte"]) == pytest.approx((on_random + idle) / 256, rel=0.05)


def test_a_vector_units_energy_counts_each_element_group(study):
    axes = '[axes]\nalgorithm = "snowv"\nimpl = "zvk:slides"\nstreams = 2\nbytes = 1600\n'
    (row,) = api.study(study(axes + '[[tables]]\nvalues = "pj_per_byte"')).itertuples()
    # Two AES rounds and two rotations for each block, and for each of sixteen more to start. The
    # round keys stay zero, which spares a little.
    each = UNITS["aes_round"].pj_per_operation + UNITS["rotate"].pj_per_operation
    on_random = 2 * (100 + 16) * each / 1600
    assert 0.8 * on_random < row.pj_per_byte < 1.02 * on_random


@pytest.mark.parametrize(
    ("limit", "impl", "units"),
    [
        ("at_most.pipelined_kge = 10", "snow32", SNOW32),
        ("at_most.pipelined_kge = 5", "snow32-bytes", ["aes32", "snow.s2byte", *SNOW32[2:]]),
        ("at_most.pipelined_kge = 1", "tables", []),
        ("at_least.mbit_per_s = 80", "zk", ["aes32"]),
        ("at_most.cycles_per_byte = 13.5", "snow32-bytes", ["aes32", "snow.s2byte", *SNOW32[2:]]),
        ('families = "aes32"', "zk", ["aes32"]),
    ],
)
def test_the_best_design_for_a_budget(study, limit, impl, units):
    best = results_of(study(f"{MODEM}[budget]\n{limit}")).search.best
    assert [record.impl for record in best.records.values()] == [impl]
    assert best.kge == pytest.approx(kge(*units, host="cv32e40x"))


def test_a_budget_that_nothing_meets_names_the_fastest(study, tmp_path):
    done = succeeds("study", study(f"{MODEM}[budget]\nat_least.gbit_per_s = 1"), "--out", tmp_path)
    assert (
        "None of 4 designs has at least 1 Gbit/s. The fastest is: scalar-lfsr + word" in done.stdout
    )
    assert len((tmp_path / "designs.csv").read_text().splitlines()) == 1 + 4
    assert (tmp_path / "front.png").exists()


def test_fewer_copies_and_field_logic_are_smaller_and_slower(study):
    axes = '[axes]\nalgorithm = "aes256-ctr"\nimpl = "zvk"\nbytes = 8192\n'
    axes += "[budget]\nwidths = [128, 256]"
    search = results_of(study(axes)).search
    found = {(*vars(each.design).values(),): each for each in search.candidates}
    narrow, one, two, field = (
        found[width, (("vector-aes", copies), ("vector-bytes", width // 128)), in_field, 0]
        for width, copies, in_field in [
            (128, 1, False),
            (256, 1, False),
            (256, 2, False),
            (256, 2, True),
        ]
    )
    assert len(found) == 2 + 8
    one_of_each = kge("aes_round", "byte_reverse", "bit_reverse", "and_not")
    wider_registers = 32 * 128 * 4 / 1000  # a flip-flop is four NAND gates
    assert (narrow.kge, two.kge) == pytest.approx((one_of_each, 2 * one_of_each + wider_registers))
    # Fourteen of the eighteen vector instructions for 32 bytes take a second cycle.
    assert two.gbit_per_s / one.gbit_per_s == pytest.approx(32 / 18, rel=0.12)
    assert (field.kge < two.kge, field.gbit_per_s < two.gbit_per_s) == (True, True)
    assert search.best is two


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{MODEM}[budget]\nat_most.pipelined_kg = 3", "Did you mean 'pipelined_kge'"),
        (f'{MODEM}[budget]\nfamilies = ["lane"]', "Did you mean 'lanes'"),
        (f"{MODEM}[budget]\nwidths = 256", "its core has no vector unit"),
        (f"{MODEM}set.clock_mhz = [1, 2]\n[budget]", "the study has several"),
        (f"{MODEM.replace('256', '0')}[budget]", "all work must have bytes"),
    ],
)
def test_a_bad_budget(study, text, message):
    with pytest.raises(BadInputError, match=message):
        plan_study(study(text))
