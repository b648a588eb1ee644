"""Folded units: their Verilog, their gates, and the engines that they give a core."""

import json

import pytest
from common import snowrv, succeeds
from cycles import E32, cycles_each
from functions import describe

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.spec.core_files import load_core
from snowrv.support.starter import start_workspace
from snowrv.synth.area import added_units, areas
from snowrv.synth.folding import with_only_state_registers
from snowrv.synth.netlist import CLOCK, ONE, Cell, Netlist
from snowrv.synth.results import recorded_synthesis
from snowrv.workloads.catalogue import find_kernel

APART = "; ".join(f"snow.v3gfsm.vv v{n}, v16, v24" for n in (2, 4, 6, 8, 10, 12))

# It rotates by a byte in each of three cycles, and by the rest in the fourth.
FOLDED_XORROL = """
(* cycles = 4 *)
module xorrol_folded (
    input [31:0] rs1, input [31:0] rs2, input [4:0] amount,
    input start, input [36:0] state, output [31:0] result, output [36:0] next_state
);
  wire [31:0] word = state[31:0];
  wire [4:0] left = state[36:32];
  wire [36:0] turned = left >= 8 ? {left - 5'd8, word[23:0], word[31:24]} : state;
  assign next_state = start ? {amount, rs1 ^ rs2} : turned;
  assign result = word << left[2:0] | word >> 6'd32 - {3'b0, left[2:0]};
endmodule
"""


@pytest.mark.parametrize("core", ["inorder", "ooo"])
@pytest.mark.parametrize(("engines", "cycles"), [(1, 6 * 9), (2, 3 * 9), (3, 2 * 9)])
def test_an_engine_takes_one_instruction_in_nine_cycles(core, engines, cycles):
    assert cycles_each(APART, E32, core, [f"custom.engines={engines}"]) == cycles


@pytest.mark.parametrize(
    ("setup", "body", "cycles"),
    [
        (E32, "snow.v3gfsm.vv v2, v2, v4", 1 + 9),
        (E32, "snow.v3gfsm.vv v2, v16, v24" + "; vxor.vv v4, v16, v24" * 8, 9),  # the pipe is free
        ("vsetvli t6, zero, e32, m2, ta, ma", "snow.v3gfsm.vv v2, v2, v4", 9 + 1 + 9),
    ],
)
def test_its_latency_is_the_pipelined_units_for_each_element_group_in_turn(setup, body, cycles):
    assert (
        cycles_each(body, setup, overrides=["custom.engines=1", "vector.shares_write_port=false"])
        == cycles
    )


@pytest.mark.parametrize("core", ["x60", "x100", "inorder"])
def test_two_engines_run_a_packet_at_nine_tenths_of_the_speed_in_40_kge(core):
    kernel, folded = find_kernel("uea2", "snow:slots"), load_core(core, ["custom.engines=2"])
    pipelined, record = (measure(Point(kernel, each)) for each in (load_core(core), folded))
    units = added_units(record.added, folded.settings, recorded_synthesis().by_name)
    assert {unit.name: copies for unit, copies in units}["v3g_shared-folded"] == 2
    assert areas(units)["pipelined_kge"] <= 40
    assert (0.9 * record.cycles <= pipelined.cycles, record.optimistic) == (True, [])


def test_a_budget_search_chooses_it(tmp_path):
    (tmp_path / "s.toml").write_text(
        'format = 1\ntitle = "t"\n[axes]\nalgorithm = "uea2"\nimpl = "snow:slots"\ncore = "x60"\n'
        "[budget]\nat_least.gbit_per_s = 25\n"
    )
    said = " ".join(
        succeeds("study", tmp_path / "s.toml", "--out", tmp_path / "out").stdout.split()
    )
    assert "2 folded engines" in said.partition("Gbit/s is:")[2][:100]


@pytest.fixture
def workspace(tmp_path):
    start_workspace(tmp_path / "w", "scalar")
    return describe(tmp_path / "w", "scalar")


def synthesised(workspace, verilog):
    (workspace / "rtl/xorrol_folded.v").write_text(verilog)
    return snowrv("synth", "acme.xorrol-folded", "--workspace", workspace, "--json")


def test_a_workspaces_unit_can_be_folded_and_is_priced_with_its_state(workspace):
    unit = json.loads(synthesised(workspace, FOLDED_XORROL).stdout)["units"][0]
    assert (unit["stages"], unit["interval"], unit["registers"]) == (4, 4, 37 + 4)
    assert unit["equivalence"] == "proved"


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("cycles = 4", "cycles = 3", "word 0 is"),  # a step too few for the longest rotations
        ("left[2:0] | word", "amount[2:0] | word", "word 0 is"),  # the operands have gone by then
        ("rs1 ^ rs2}", "rs1 ^ rs2 ^ word}", "word 0 is"),  # the state starts as anything
        ("(* cycles = 4 *)", "", "needs (* cycles = N *)"),
    ],
)
def test_a_wrong_one_gives_no_figure(workspace, old, new, words):
    done = synthesised(workspace, FOLDED_XORROL.replace(old, new))
    assert (done.returncode > 0, words in " ".join(done.stderr.split())) == (True, True)


def test_only_the_state_keeps_a_register_whose_reset_is_tied_off():
    def register(net, output):
        return Cell("DFFR", {"D": net, "CLK": CLOCK, "RESET_B": ONE}, "Q", output, 0)

    cells = [register(2, 4), register(3, 5), Cell("AND2", {"A": 4, "B": 5}, "Y", 6)]
    kept = with_only_state_registers(Netlist({"rs1": [2], "state": [3]}, [6], cells))
    assert kept.cells == [register(3, 5), Cell("AND2", {"A": 2, "B": 5}, "Y", 6)]
