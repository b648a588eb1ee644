"""Proofs of written Verilog, the clock of a real core, and generated units beside written ones."""

import json
from statistics import geometric_mean

import pytest
from common import snowrv, succeeds
from functions import write_extension

from snowrv.errors import WrongResultError
from snowrv.spec.added import vector_instructions
from snowrv.spec.datapaths import GENERATED, recorded_cores
from snowrv.spec.isa.loading import load_isa
from snowrv.synth import proofs
from snowrv.synth.results import COMPARED, recorded_synthesis
from snowrv.synth.units import all_units

SUM = "constexpr Word f(Word rs1, Word rs2) { return rs1 + rs2; }"
CARRY_LESS = """constexpr Word f(Word rs1, Word rs2) {
  Word product = 0;
  for (; rs2 != 0; rs2 >>= 1, rs1 <<= 1) product ^= rs2 & 1 ? rs1 : 0;
  return product;
}"""
BY_KARATSUBA = "wire [62:0] p; karatsuba #(32) k (rs1, rs2, p); assign result = p[31:0]"


def written(lab, function, body):
    write_extension(lab, function)
    (lab / "rtl").mkdir(exist_ok=True)
    ports = "input [31:0] rs1, input [31:0] rs2, output [31:0] result"
    (lab / "rtl/f.v").write_text(f"module f ({ports});\n{body};\nendmodule\n")
    return all_units()["lab.f"]


def test_a_unit_that_is_wrong_for_one_value_gives_no_figure(lab):
    written(lab, SUM, "assign result = rs1 + rs2 ^ {31'b0, rs1 == 32'h12345678}")
    done = snowrv("synth", "lab.f", "--json")
    assert (done.returncode, "rs1 = 0x12345678" in done.stderr) == (1, True)
    assert "lab.f" not in [unit["name"] for unit in json.loads(done.stdout)["units"]]


def test_a_right_one_is_proved_and_has_a_generated_twin(lab):
    written(lab, SUM, "assign result = rs1 - ~rs2 - 1")
    units = json.loads(succeeds("synth", "lab.f", "lab.f-generated", "--json").stdout)["units"]
    assert [unit["equivalence"] for unit in units[:2]] == ["proved", "generated"]


def test_a_carry_less_product_is_decided_by_its_degree(lab, monkeypatch):
    monkeypatch.setattr(proofs, "_by_abc", None)
    assert proofs.is_proved(written(lab, CARRY_LESS, BY_KARATSUBA))
    with pytest.raises(WrongResultError, match="rs1 = 0x80000000, rs2 = 0x00000020"):
        proofs.is_proved(written(lab, CARRY_LESS, BY_KARATSUBA + " ^ {31'b0, rs1[31] & rs2[5]}"))


def test_where_no_proof_ends_the_unit_is_sampled(lab, monkeypatch):
    monkeypatch.setattr(proofs, "SECONDS", 1)
    product = "constexpr Word f(Word rs1, Word rs2) { return rs1 * rs2; }"
    assert not proofs.is_proved(written(lab, product, "assign result = (rs1 + 1) * rs2 - rs2"))


@pytest.mark.quick
def test_every_scalar_unit_and_three_quarters_of_all_written_ones_are_proved():
    units = [unit for unit in recorded_synthesis().units if unit.equivalence != "generated"]
    sampled = [unit for unit in units if unit.equivalence == "sampled"]
    assert len(sampled) <= len(units) / 4
    assert all(vector_instructions(load_isa()).issuperset(unit.serves) for unit in sampled)


@pytest.mark.quick
def test_generated_units_are_near_the_written_ones():
    units = recorded_synthesis(COMPARED).by_name
    pairs = [(units[name + GENERATED], units[name]) for name in units if name + GENERATED in units]
    for area in ("nand2", "pipelined_nand2"):
        ratios = [getattr(made, area) / getattr(by_hand, area) for made, by_hand in pairs]
        assert (geometric_mean(ratios) <= 1.25, max(ratios) <= 2) == (True, True)


@pytest.mark.quick
def test_a_unit_in_the_real_core_meets_its_clock_with_fewer_registers():
    core, units = recorded_cores()["cv32e40x"], recorded_synthesis().by_name
    hosted = [(unit, unit.in_cores["cv32e40x"]) for unit in units.values() if unit.in_cores]
    for unit, inside in hosted:
        assert (inside.clock_ns <= core.clock_ns, inside.stages <= unit.stages) == (True, True)
        assert inside.share_of_core == pytest.approx(inside.pipelined_nand2 / core.nand2, abs=1e-4)
    assert (units["snow.s2byte"].stages, units["snow.s2byte"].inside("cv32e40x").stages) == (2, 1)
