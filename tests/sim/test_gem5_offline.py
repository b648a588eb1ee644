"""What can be tested without gem5: the translation of cores, statistics, and recorded results."""

from collections import defaultdict
from dataclasses import replace
from itertools import permutations
from statistics import fmean

import pytest
from common import DATA, repeated, snowrv

from snowrv.errors import BadInputError
from snowrv.measure.recorded import recorded_for, why_stale
from snowrv.measure.timed_call import measure
from snowrv.sim.gem5.statistics import events, read_statistics
from snowrv.sim.gem5.translate import gem5_parameters, unexpressed
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.study.plan import plan_study
from snowrv.support import paths
from snowrv.support.progress import run_all


def parameters(core, *overrides):
    return gem5_parameters(load_core(core, overrides).settings, load_isa())


def op_class(machine, name):
    decoder = machine["decoder"]
    return decoder["op_classes"][decoder["classes"].index(name)]


def minor_unit(machine, name):
    (unit,) = [unit for unit in machine["units"] if op_class(machine, name) in unit["op_classes"]]
    return unit


def test_minor_gets_each_latency():
    machine = parameters("minor", "custom.latency.snow.vfsm.vv=7")
    stated = {"alu": 1, "clmul": 3, "divide": 20, "vector.alu": 2, "vector.gather": 3}
    stated |= {"vector.ghash": 4, "snow.v3gz.vv": 10, "snow.vfsm.vv": 7, "snow.vshuffle.v": 2}
    stated |= {"load": 3, "vector.load": 4}
    for name, cycles in stated.items():
        unit = minor_unit(machine, name)
        assert unit["opLat"] + unit["extraAssumedLat"] == cycles, name
    assert (machine["model"], machine["cpu"]["executeIssueLimit"]) == ("minor", 2)
    assert (machine["l1d"]["cache"]["size"], machine["l1d"]["cache"]["assoc"]) == ("32KiB", 4)


def test_one_vector_pipe_is_shared_by_all_of_its_latencies():
    machine = parameters("minor")
    decoder = machine["decoder"]
    tokens = zip(decoder["awaited_tokens"], decoder["own_tokens"], strict=True)
    by_class = dict(zip(decoder["classes"], tokens, strict=True))
    awaited, own = by_class["vector.alu"]
    assert awaited & own
    assert awaited & by_class["snow.v3gz.vv"][1]
    assert not awaited & by_class["multiply"][1]
    assert by_class["alu"] == (0, 0)  # two units, and two issue slots
    # Latencies 1, 2, 3, 4, 10 and 20 each let the next instruction in after one cycle.
    assert minor_unit(machine, "vector.alu")["srcRegsRelativeLats"] == [0, 1, 2, 3, 9, 19, 0]


def test_ooo_becomes_o3_with_two_vector_pipes():
    machine = parameters("ooo")
    (pipe,) = [
        unit for unit in machine["units"] if op_class(machine, "vector.alu") in unit["latencies"]
    ]
    assert (machine["model"], machine["cpu"]["issueWidth"], pipe["count"]) == ("o3", 4, 2)
    assert pipe["latencies"][op_class(machine, "snow.v3gfsm.vv")] == 10
    assert set(machine["decoder"]["awaited_tokens"]) == {0}


def leaves(settings, prefix=""):
    for key, value in settings.items():
        if isinstance(value, dict):
            yield from leaves(value, f"{prefix}{key}.")
        elif isinstance(value, int | float) and key != "format":
            yield prefix + key, value


@pytest.mark.usefixtures("with_kinds")  # only its instructions need further ports
@pytest.mark.parametrize("core", ["minor", "minor-memory", "ooo"])
def test_no_setting_is_dropped(core):
    """Each one changes gem5's parameters, or is reported."""
    settings = load_core(core).settings
    assert list(unexpressed(settings)) == []
    for key, value in leaves(settings.model_dump()):
        halved = key.startswith(("units.", "vector.vlen", "vector.dlen", "xlen")) and value > 1
        scaled = value // 2 if halved else 2 * value
        other = str(not value).lower() if isinstance(value, bool) else scaled
        other = 3 if key == "custom.minimum" else other
        changed = load_core(core, [f"{key}={other}"]).settings
        translated = gem5_parameters(changed, load_isa()) != parameters(core)
        assert translated or list(unexpressed(changed)), key


@pytest.mark.parametrize(
    ("core", "overrides", "phrase"),
    [
        ("inorder", [], "predictor.miss_cycles = 4: gem5 takes at least 5"),
        ("inorder", [], "[minor]: MinorCPU always has"),
        ("sdr", [], "no [l1d]"),
        ("x60", [], "rules: gem5 times each instruction by its class alone"),
        ("x280", [], "vector.queue"),
        ("x280", [], "gem5 chains a register at a time"),
        ("minor-memory", ["l2.miss_cycles=1"], "l2.miss_cycles = 1: gem5 takes at least 2"),
        ("minor", ["issue_width=3"], "units.integer = 2"),
        ("minor", ["l1d.miss_cycles=0"], "l1d.miss_cycles = 0"),
        ("minor", ["vector.vlen=1024", "vector.dlen=1024"], "one line at a time"),
    ],
)
def test_what_gem5_cannot_express_is_reported(core, overrides, phrase):
    assert any(phrase in gap for gap in unexpressed(load_core(core, overrides).settings))


def test_a_datapath_too_narrow_for_the_micro_ops_is_refused():
    with pytest.raises(BadInputError, match="at least 128"):
        parameters("minor", "vector.vlen=1024", "vector.dlen=64")


def test_reading_real_statistics():
    statistics = read_statistics((DATA / "gem5-stats.txt").read_text())
    # The file has a second dump, in which this is 2446.
    assert statistics["system.cpu.numCycles"] == 2440
    expected = {"branches": 46, "branch_misses": 7, "icache_misses": 0, "dcache_misses": 8}
    assert events(statistics) == expected
    assert not any(name.startswith("host") for name in statistics)
    assert all(value == value != 0 for value in statistics.values())


def compared(study, core="minor", longest=1500):
    """Each of the study's recorded results on that core, with Spike's of today.

    A record of another program or core than today's is left out.
    """
    points = [entry.point for entry in plan_study(paths.STUDIES / f"{study}.toml").entries]
    on_core = [point for point in points if (point.sim, point.core.name) == ("gem5", core)]
    on_core = [point for point in on_core if point.bytes <= longest]
    alike = [point for point in on_core if why_stale(point) in (None, "the gem5 extras")]
    if not alike:
        pytest.skip("every record is stale; run `make publish` with gem5")
    recorded = list(map(recorded_for, alike))
    # Where kernels nearly tie, the two simulators may not find the same one the fastest.
    same_kernels = [
        replace(each, sim="spike")
        for point, record in zip(alike, recorded, strict=True)
        for each in point.each
        if each.kernel.name == record.kernel
    ]
    return list(zip(recorded, run_all("Measuring", measure, same_kernels), strict=True))


def percent_errors(pairs):
    return [100 * abs(spike.cycles / gem5.cycles - 1) for gem5, spike in pairs]


@pytest.mark.parametrize("longest", [1500, repeated(16384)])
def test_the_model_agrees_with_recorded_gem5(longest):
    both = compared("validation", longest=longest)
    kernels = [pair for pair in both if pair[0].algorithm != "micro"]
    assert round(fmean(percent_errors(both)), 1) <= 0.7
    assert round(max(percent_errors(both)), 1) <= 9.9
    assert round(max(percent_errors(kernels)), 1) <= 6.4
    assert all(gem5.instructions == spike.instructions for gem5, spike in both)

    by_work = defaultdict(list)
    for gem5, spike in kernels:
        by_work[gem5.algorithm, gem5.bytes, gem5.streams].append((gem5.cycles, spike.cycles))
    for work, runs in by_work.items():
        # Kernels within 2% of each other are a tie.
        assert all(a[1] < b[1] for a, b in permutations(runs, 2) if 1.02 * a[0] < b[0]), work


def test_it_agrees_at_widths_that_it_was_not_fitted_to():
    assert round(max(percent_errors(compared("validation-widths"))), 1) <= 2.6


@pytest.mark.parametrize(
    ("core", "mean", "worst"), [("minor", 4.1, 12.1), ("minor-memory", 5.2, 11.4)]
)
def test_it_agrees_with_cold_caches_unless_they_prefetch(core, mean, worst):
    pairs = compared("validation-cold", core)
    plain = [pair for pair in pairs if pair[0].provenance.core_sha256 == load_core(core).sha256]
    assert round(max(percent_errors(plain)), 1) <= worst
    if len(plain) == 16:  # with some left out as stale, the mean is another figure
        assert round(fmean(percent_errors(plain)), 1) <= mean


@pytest.mark.parametrize(
    ("script", "message"),
    [
        (None, "gem5 is missing"),
        ("echo hello", "does not run as gem5"),
        ("echo identity 24.0.0.1 None", "without snowrv's extras"),
        ("echo identity 24.0.0.1 0123", "stale extras"),
    ],
)
def test_a_gem5_that_is_missing_plain_or_stale(script, message, tmp_path):
    program = tmp_path / "gem5.opt"
    if script:
        program.write_text(f"#!/bin/sh\n{script}\n")
        program.chmod(0o755)
    done = snowrv("run", "uea2", "--impl=snow", "--sim=gem5", "--gem5", program)
    assert (done.returncode, message in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--sim=gem5"], "name it with --gem5 or SNOWRV_GEM5"),
        (["--sim=gem5-atomic"], "no timing"),
    ],
)
def test_a_simulator_that_cannot_serve(arguments, message):
    done = snowrv("run", "uea2", "--impl=snow", *arguments, SNOWRV_GEM5="")
    assert (done.returncode, message in done.stderr) == (2, True)
