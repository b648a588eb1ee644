"""The Verilog against the semantics, what it costs, and the latencies that rest on that."""

import json
import re
import subprocess
import sys

import pytest
from common import edit, snowrv, succeeds

from snowrv.report.costs import latency_table
from snowrv.report.plots import pareto_front
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths
from snowrv.synth.area import added_units
from snowrv.synth.default_library import default_liberty
from snowrv.synth.equivalence import Findings, check_units
from snowrv.synth.results import recorded_synthesis
from snowrv.synth.units import all_units


def synthesised(*arguments):
    return {
        unit["name"]: unit
        for unit in json.loads(succeeds("synth", "--json", *arguments).stdout)["units"]
    }


def test_every_instruction_has_a_unit_and_every_file_is_in_one():
    units = all_units()
    assert {instruction.mnemonic for instruction in load_isa().instructions} <= units.keys()
    assert {path for unit in units.values() for path in unit.sources} >= set(paths.RTL.rglob("*.v"))


def test_the_constants_are_those_of_the_standards_definitions():
    printed = subprocess.check_output(
        [sys.executable, paths.KERNELS / "constants/verilog.py"], text=True
    )
    assert (paths.RTL / "constants.vh").read_text() == printed


def test_every_unit_equals_the_semantics_and_lints_cleanly():
    assert check_units(list(all_units().values())) == Findings()


@pytest.mark.usefixtures("with_kinds")
def test_so_does_a_unit_with_each_kind_of_operand():
    own = [unit for unit in all_units().values() if not unit.is_shipped]
    assert (len(own), check_units(own)) == (33, Findings())


@pytest.mark.parametrize(
    ("file", "old", "new", "unit"),
    [
        ("constants.vh", "7b777c63", "7b777d63", "sbox_aes"),  # one bit of one entry
        ("blocks/adder.v", "span < WIDTH", "span < WIDTH / 2", "add_xor"),  # only long carries
        ("instructions/vsvxor_vv.v", "variant[1]", "variant[1] & half", "snow.vsvxor.vv"),
        ("generated/swapxor.v", "^ rs2", "| rs2", "snow.swapxor"),
    ],
)
def test_a_broken_unit_fails(file, old, new, unit, tmp_path):
    broken = tmp_path / (paths.RTL / file).name
    broken.write_bytes((paths.RTL / file).read_bytes())
    edit(broken, old, new)
    units = all_units([tmp_path])
    assert list(check_units([units[unit], units["mul_alpha"]]).problems) == [unit]


def test_the_papers_units_have_the_sizes_worked_out_on_paper():
    fresh = synthesised("clmul16", "mac", "s1", "snow.vlanexor.vv", "snow.vshuffle.v")
    xors = fresh["snow.vlanexor.vv"]  # 64 XOR gates of 56 square microns; a NAND gate has 24
    assert (xors["cells"], xors["area_um2"], xors["nand2"]) == (64, 64 * 56, 149)
    assert fresh["snow.vshuffle.v"]["area_um2"] == fresh["snow.vshuffle.v"]["delay_ns"] == 0
    # 256 AND gates and 225 XOR gates, at 24 to 32 and 56 square microns, and some buffers.
    assert 18_700 < fresh["clmul16"]["area_um2"] < 23_000
    assert fresh["mac"]["delay_ns"] < 2 * fresh["s1"]["delay_ns"]  # a competent yardstick


def test_inorder_gives_each_instruction_a_cycle_more_than_its_units_stages():
    data = latency_table(recorded_synthesis()).data
    recorded = recorded_synthesis().by_name.keys()
    assert (
        set(data["instruction"]) == {each.mnemonic for each in load_isa().instructions} & recorded
    )
    assert list(data["latency"]) == list(data["stages"] + 1)


@pytest.mark.parametrize(
    ("mnemonics", "dlen", "wanted"),
    [
        ([], 256, {}),
        (["vaesem.vs", "vaesef.vs"], 256, {"aes_round": 2}),
        (["vclmul.vv", "clmul"], 256, {"clmul64": 5}),
        (["snow.vclmul16.vv"], 128, {"snow.vclmul16.vv": 4}),
        (["snow.s1word", "aes64esm"], 256, {"snow.s1word": 1, "aes64": 1}),
        (["snow.v3gz.vv"], 128, {"v3g_shared": 1}),
        (["snow.v3gz.vv", "snow.v3gfsm.vv"], 256, {"v3g_shared": 1}),
    ],
)
def test_a_design_has_the_units_that_its_kernel_needs(mnemonics, dlen, wanted):
    core = load_core("inorder", [f"vector.dlen={dlen}"]).settings
    units = added_units(mnemonics, core, recorded_synthesis().by_name)
    assert {unit.name: copies for unit, copies in units} == wanted


def test_the_pareto_front():
    assert pareto_front([(3, 5), (0, 1), (2, 1), (3, 4), (1, 2), (4, 5)]) == [
        (0, 1),
        (1, 2),
        (3, 5),
    ]


def test_a_users_library_in_other_units(tmp_path):
    text = re.sub(
        r"area : (\d+)", lambda match: f"area : {int(match[1]) / 4}", default_liberty().read_text()
    )
    library = tmp_path / "my cells.lib"
    library.write_text(
        text.replace("INVX", "NOT_").replace('time_unit : "1ns"', 'time_unit : "1ps"')
    )
    mine = synthesised("snow.vlanexor.vv", "--liberty", library)["snow.vlanexor.vv"]
    assert (mine["area_um2"], mine["nand2"]) == (64 * 14, 149)
    assert mine["delay_ns"] < 0.001


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--liberty", "absent.lib"], "absent.lib: no such file"),
        (["--liberty", paths.ROOT / "README.md"], "cannot use it as a Liberty library"),
        (["sbox_ase"], "Did you mean 'sbox_aes'"),
    ],
)
def test_bad_input(arguments, message):
    done = snowrv("synth", *arguments)
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr
