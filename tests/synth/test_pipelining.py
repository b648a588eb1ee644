"""Cutting units into stages, checking them back to back, and their energy."""

import gzip
import json
import os
import re
from dataclasses import replace
from itertools import pairwise
from random import Random

import pytest
from common import succeeds
from hypothesis import given
from hypothesis import strategies as st

from snowrv.errors import WrongResultError
from snowrv.support import paths
from snowrv.synth.cuts import Cutter
from snowrv.synth.default_library import default_liberty
from snowrv.synth.energy import idle_pj_per_cycle, pj_per_operation, power_uw
from snowrv.synth.equivalence import check_units
from snowrv.synth.gates import back_to_back, simulate, transposed
from snowrv.synth.library import read_library
from snowrv.synth.netlist import Cell, Netlist
from snowrv.synth.pipelining import pipeline, with_registers
from snowrv.synth.results import RECORDED, SECOND_OPINION, recorded_synthesis
from snowrv.synth.run import check_pipelined
from snowrv.synth.units import all_units

OTHER_YOSYS = paths.ROOT / ".venv/other-yosys/bin"
SG13G2 = paths.ROOT.parent / "shared/cells/sg13g2.lib"


def xors(width, pairs, outputs):
    """Nets count from 2: the inputs, and then an XOR gate for each pair."""
    cells = [
        Cell("XOR2X1", {"A": a, "B": b}, "Y", net) for net, (a, b) in enumerate(pairs, 2 + width)
    ]
    netlist = Netlist({"x": list(range(2, 2 + width))}, outputs, cells)
    return netlist, Cutter(netlist, {cell.output: {"A": 1, "B": 1} for cell in cells})


def test_the_cut_goes_where_the_fewest_nets_cross():
    # Four bits fold into one in two levels. That meets two of the inputs, and then they spread.
    pairs = [(2, 3), (4, 5), (6, 7), (8, 8), (8, 8), (9, 10), (9, 10), (11, 12), (11, 12)]
    netlist, cutter = xors(4, pairs, [13, 14])
    stages = cutter.cut(2, cutter.tightest_budget(2), budget=3.1)
    assert [net for net, stage in stages.items() if stage == 0] == [6, 7, 8]
    ranks = [cell.rank for cell in with_registers(netlist, stages, 2, read_library()).cells]
    assert [ranks.count(rank) for rank in range(3)] == [4, 1, 2]


@given(st.randoms(use_true_random=False), st.integers(1, 4))
def test_any_logic_keeps_its_function_and_its_budget(random, count):
    pairs = [[random.randrange(max(2, net - 9), net) for _ in "ab"] for net in range(8, 60)]
    (netlist, cutter), library = xors(6, pairs, [59, 58, 30, 3, 0]), read_library()
    tightest = cutter.tightest_budget(count)
    stages, depth = cutter.cut(count, tightest, tightest + 2), {}
    for cell in netlist.cells:
        own = [net for net in cell.inputs.values() if stages.get(net) == stages[cell.output]]
        depth[cell.output] = 1 + max((depth[net] for net in own), default=0)
    assert max(depth.values()) <= tightest + 2

    operations = [{"x": value} for value in range(64)]
    plain = simulate(netlist, library, operations, 0)
    wanted = transposed([plain[net] for net in netlist.outputs], 64)
    assert (
        back_to_back(with_registers(netlist, stages, count, library), library, operations) == wanted
    )


def test_a_register_that_is_left_out_is_noticed():
    unit, library = all_units()["snow.vlaner.vv"], read_library()
    netlist, cases = pipeline(unit, library).netlist(), check_units([unit]).cases[unit.name]
    check_pipelined(unit, netlist, library, cases)
    skipped = next(cell for cell in netlist.cells if cell.rank == 1)
    wire = Cell("BUFX2", {"A": skipped.inputs["D"]}, "Y", skipped.output)
    broken = replace(netlist, cells=[wire if cell is skipped else cell for cell in netlist.cells])
    with pytest.raises(WrongResultError, match="pipelined, case"):
        check_pipelined(unit, broken, library, cases)


@pytest.mark.parametrize("file", [RECORDED, SECOND_OPINION], ids=lambda file: file.stem)
def test_every_recorded_unit_meets_the_one_clock(file):
    run = recorded_synthesis(file)
    for unit in run.units:
        assert 0 < unit.clock_ns <= run.clock_ns
        # A folded unit goes through its logic in every stage.
        fold = all_units()[unit.name].fold
        each_pass = unit.stages / fold.cycles if fold else unit.stages
        assert unit.steps / 1.05 <= each_pass <= unit.steps * 1.15 + 1
        registers = unit.registers * run.flip_flop_nand2
        assert unit.pipelined_nand2 == pytest.approx(unit.nand2 + registers, rel=0.001, abs=1)
    # Its three operands, and a valid bit.
    assert run.by_name["snow.vlanexor.vv"].registers == 3 * 32 + 1


def test_snow32_takes_under_eight_and_a_half_thousand_gates():
    units = recorded_synthesis().by_name
    names = ["s1word", "s2word", "mulalpha", "divalpha", "swapxor"]
    assert sum(units[f"snow.{name}"].pipelined_nand2 for name in names) <= 8_500


def test_energies_that_can_be_worked_out_from_the_library():
    """One register, and an inverter that drives nothing. The figures are from osu018's text."""
    library, charge = read_library(), 1.8**2
    inverter = Netlist({"x": [2]}, [3], [Cell("INVX1", {"A": 2}, "Y", 3)])
    netlist = with_registers(inverter, {3: 0}, 1, library)
    unit = all_units()["snow.s1word"]  # any that is not folded
    clock = 0.0279235 * charge + 0.006865 + 0.11034
    assert pj_per_operation(unit, netlist, library, [{"x": 0}] * 8) == pytest.approx(clock)
    assert idle_pj_per_cycle(netlist, library, 2) == pytest.approx(clock, rel=0.001)

    half, always = (
        pj_per_operation(unit, netlist, library, [{"x": bit} for bit in bits * 4]) - clock
        for bits in ([1, 1, 0, 0], [1, 0])
    )
    inverter_alone = 0.00932196 * charge / 2 + (0.009213 + 0.023555) / 2
    assert always == pytest.approx(2 * half)
    assert inverter_alone < always < inverter_alone + 0.2  # the register's data takes the rest


def test_power_counts_each_change_once():
    """An inverter that drives nothing, whose two nets change 25 million times a second."""
    inverter = Netlist({"x": [2]}, [3], [Cell("INVX1", {"A": 2}, "Y", 3)])
    pj_per_change = 0.00932196 * 1.8**2 / 2 + (0.009213 + 0.023555) / 2
    leakage_uw = 0.0221741e-3
    assert power_uw(inverter, read_library()) == pytest.approx(25 * pj_per_change + leakage_uw)


def test_quieter_operands_take_less_energy():
    library, random = read_library(), Random(0)
    unit = all_units()["snow.s1word"]
    netlist = pipeline(unit, library).netlist()
    energies = [
        pj_per_operation(
            unit, netlist, library, [{"rs1": random.getrandbits(bits)} for _ in range(500)]
        )
        for bits in (0, 8, 16, 32)
    ]
    assert all(quieter < 0.7 * busier for quieter, busier in pairwise(energies))


def two_stage_unit(*options, **environment):
    done = succeeds("synth", "snow.vlaner.vv", "--json", *options, **environment)
    return json.loads(done.stdout)


def test_a_compressed_library_and_the_netlist(tmp_path):
    (packed := tmp_path / "my cells.lib.gz").write_bytes(
        gzip.compress(default_liberty().read_bytes())
    )
    run = two_stage_unit("--liberty", packed, "--out", tmp_path / "out")
    assert (run["library"], run["units"]) == ("my cells", two_stage_unit()["units"])
    unit, verilog = run["units"][0], (tmp_path / "out/snow.vlaner.vv.v").read_text()
    assert verilog.count("DFFPOSX1") == unit["registers"] - unit["stages"] + 32


@pytest.mark.skipif(not SG13G2.exists(), reason="sg13g2.lib is not in ../shared/cells")
def test_the_second_library_gives_the_same_stages_and_a_like_count_of_gates():
    first, second = (two_stage_unit(*given)["units"][0] for given in ([], ["--liberty", SG13G2]))
    assert (first["stages"], second["stages"]) == (2, 2)
    assert second["pipelined_nand2"] == pytest.approx(first["pipelined_nand2"], rel=0.5)


@pytest.mark.skipif(not OTHER_YOSYS.exists(), reason="`make test` needs micromamba for that Yosys")
def test_the_flow_on_conda_forges_yosys():
    path = f"{OTHER_YOSYS}:{os.environ['PATH']}"
    ours, other = two_stage_unit(), two_stage_unit(PATH=path)
    assert ours["tools"][0] != other["tools"][0]
    for figure in ("stages", "pipelined_nand2", "clock_ns", "pj_per_operation"):
        assert other["units"][0][figure] == pytest.approx(ours["units"][0][figure], rel=0.25)


def test_doctor_blames_a_yosys_that_does_not_work(tmp_path):
    (broken := tmp_path / "yosys").write_text('#!/bin/sh\n[ "$1" = -V ] && echo Yosys 99\n')
    broken.chmod(0o755)
    report = succeeds("doctor", PATH=f"{tmp_path}:{os.environ['PATH']}").stdout
    assert "optional yosys: the flow does not work with Yosys 99" in report


def test_a_library_without_a_flip_flop_gives_the_other_figures(tmp_path):
    text = re.sub(r"(?ms)^cell \(DFF.*?^}", "", default_liberty().read_text())
    (library := tmp_path / "gates.lib").write_text(text)
    run = json.loads(succeeds("synth", "snow.vlanexor.vv", "--json", "--liberty", library).stdout)
    assert (run["units"][0]["nand2"], run["units"][0]["stages"]) == (149, 0)
    assert run["warnings"] == ["gates has no flip-flop, so no unit is pipelined"]
