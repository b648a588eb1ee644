"""Checks units, synthesises them, and pipelines them."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random

from snowrv.build.cache import cached, store_text
from snowrv.build.logic.calls import ports_of
from snowrv.build.tools import OPENSTA, VERILATOR, YOSYS
from snowrv.errors import SnowrvError, WrongResultError
from snowrv.spec.added import vector_instructions
from snowrv.spec.datapaths import Hosted, recorded_cores
from snowrv.spec.isa.loading import load_isa
from snowrv.support.files import write_whole
from snowrv.support.folder import writing_in
from snowrv.support.progress import run_all, working
from snowrv.synth.conditions import ACTIVITY, CLOCK_MHZ, unit_digest
from snowrv.synth.energy import pj_per_operation, power_uw
from snowrv.synth.equivalence import RANDOM_CASES, KeptCases, check_units
from snowrv.synth.flow import Built, synthesise
from snowrv.synth.folding import steps_and_results
from snowrv.synth.gates import back_to_back
from snowrv.synth.library import Library, read_library
from snowrv.synth.netlist import Cell, Netlist
from snowrv.synth.pipelining import pipeline
from snowrv.synth.proofs import is_proved
from snowrv.synth.results import Synthesis, UnitCost
from snowrv.synth.units import STEP, Unit, all_units

_ENERGY_CASES = 1024


def check_pipelined(unit: Unit, netlist: Netlist, library: Library, cases: KeptCases) -> None:
    operations, wanted = zip(*cases.of(unit, list(netlist.inputs)), strict=True)
    if unit.fold:
        _, results = steps_and_results(unit, netlist, library, operations)
    else:
        results = back_to_back(netlist, library, operations)
    for number, got in enumerate(results):
        if got != wanted[number]:
            raise WrongResultError(
                f"pipelined, case {number} gives {got:x}, not {wanted[number]:x}"
            )


def _energy_once_checked(unit: Unit, pipelined: Built, library: Library, cases: KeptCases) -> float:
    """Of an operation on uniformly random operands."""

    def build(folder: Path) -> None:
        netlist, random = pipelined.netlist(), Random(0)
        check_pipelined(unit, netlist, library, cases)
        legal = [operation for operation, _ in cases.of(unit, list(netlist.inputs))]
        ports = (port for each in unit.instructions for port in ports_of(each))
        steering = {"select", *(port.name for port in ports if port.numbers)}
        bits = max(256, *map(len, netlist.inputs.values()))
        operations = [
            {port: each[port] if port in steering else random.getrandbits(bits) for port in each}
            for each in legal[:_ENERGY_CASES]
        ]
        write_whole(
            folder / "pj.json", json.dumps(pj_per_operation(unit, netlist, library, operations))
        )

    code = [
        Path(__file__).with_name(f"{name}.py") for name in ("run", "gates", "energy", "folding")
    ]
    folder = cached("synthesis", [pipelined.folder.name, cases.file.parent.name, *code], build)
    return float((folder / "pj.json").read_text("utf-8"))


def _state_copies(unit: Unit, pipelined: Built) -> list[Cell]:
    """The first stage reads state where it is, and so needs none of these registers."""
    ports = {state.port for each in unit.instructions for state in each.in_place("state")}
    if not ports:
        return []
    netlist = pipelined.netlist()
    nets = {net for port in ports for net in netlist.inputs[port]}
    return [cell for cell in netlist.cells if cell.rank == 0 and nets & {*cell.inputs.values()}]


def _once_pipelined(
    unit: Unit, library: Library, cases: KeptCases, host: str | None = None
) -> dict[str, float]:
    figures = (pipelined := pipeline(unit, library, host)).figures
    shared = _state_copies(unit, pipelined)
    return figures | {
        "registers": figures["registers"] - len(shared),
        "pipelined_nand2": round(
            library.in_nand2(figures["pipelined_um2"] - library.area_um2(shared))
        ),
        "pj_per_operation": round(_energy_once_checked(unit, pipelined, library, cases), 3),
    }


def _in_cores(unit: Unit, library: Library, cases: KeptCases) -> Iterator[tuple[str, Hosted]]:
    """Those whose RTL we have are scalar, and were synthesised in the default library."""
    is_scalar = not vector_instructions(load_isa()).issuperset(unit.serves)
    for name, core in recorded_cores().items() if is_scalar else ():
        if library.sha256 == core.library_sha256:
            figures = _once_pipelined(unit, library, cases, name)
            share = round(figures["pipelined_nand2"] / core.nand2, 4)
            yield name, Hosted.model_validate(figures | {"share_of_core": share})


def _cost(unit: Unit, library: Library, cases: KeptCases) -> UnitCost:
    equivalence = "generated" if unit.is_generated else "proved" if is_proved(unit) else "sampled"
    figures = (mapped := synthesise(unit, library)).figures
    step = synthesise(all_units()[STEP], library).figures["delay_ns"]
    return UnitCost.model_validate(
        figures
        | {"name": unit.name, "title": unit.title, "bits": unit.inputs[0]}
        | {"serves": unit.serves, "sha256": unit_digest(unit), "equivalence": equivalence}
        | {"nand2": round(library.in_nand2(figures["area_um2"]))}
        | {"power_uw": round(power_uw(mapped.netlist(), library), 3)}
        | {"steps": round(figures["delay_ns"] / step, 3)}
        | (_once_pipelined(unit, library, cases) if library.cells.flip_flop else {})
        | {"in_cores": dict(_in_cores(unit, library, cases))}
    )


def run_synthesis(units: Sequence[Unit], liberty: Path | None = None) -> Synthesis:
    """A unit that computes the wrong thing gives no figure. The step's unit must be one of them."""
    tools = [YOSYS.version, f"OpenSTA {OPENSTA.version}", VERILATOR.version]
    library = read_library(liberty)
    with working("Checking the units against the semantics"):
        findings = check_units(units)
    failures = dict(findings.problems)

    def cost(unit: Unit) -> UnitCost | None:
        if unit.name in failures:
            return None
        try:
            return _cost(unit, library, findings.cases[unit.name])
        except SnowrvError as error:
            failures[unit.name] = str(error)
            return None

    costs = {each.name: each for each in run_all("Synthesising", cost, units) if each}
    if STEP in failures:
        raise WrongResultError(f"unit {STEP}, which the others are timed against, {failures[STEP]}")
    for each in () if liberty else costs.values():
        store_text("unit-costs", each.sha256, each.model_dump_json())
    flip_flops = [*filter(None, [library.cells.flip_flop])]
    unpipelined = (
        [] if flip_flops else [f"{library.name} has no flip-flop, so no unit is pipelined"]
    )
    return Synthesis(
        library=library.name,
        library_sha256=library.sha256,
        tools=tools,
        random_cases=RANDOM_CASES,
        clock_mhz=CLOCK_MHZ,
        activity=ACTIVITY,
        units=list(costs.values()),
        clock_ns=costs[STEP].clock_ns,
        flip_flop_nand2=round(library.in_nand2(library.area_um2(flip_flops)), 3),
        failures=failures,
        warnings=[*findings.warnings, *unpipelined],
    )


def write_netlists(units: Sequence[Unit], liberty: Path | None, out: Path) -> None:
    """Each one's pipelined form, in the library's cells."""
    with writing_in(out, "netlists") as folder:
        for unit in units:
            netlist = pipeline(unit, read_library(liberty)).netlist()
            folder.write(f"{unit.name}.v", netlist.verilog(f"{unit.module}_pipelined"))
