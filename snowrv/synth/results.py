"""A synthesis run's results, as they are printed and recorded."""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

from pydantic import BaseModel

from snowrv.build.tools import OPENSTA, VERILATOR, YOSYS
from snowrv.errors import ToolError, WrongResultError
from snowrv.support import paths
from snowrv.support.documents import Format1, load
from snowrv.support.progress import run_all, working
from snowrv.synth import flow
from snowrv.synth.equivalence import RANDOM_CASES, check_units
from snowrv.synth.units import STEP, Unit, all_units

RECORDED = paths.RECORDED / "synthesis.json"


class UnitCost(BaseModel, frozen=True):
    """docs/formats.md explains each field."""

    name: str
    title: str
    bits: int
    serves: list[str]
    cells: int
    area_um2: float
    nand2: int
    delay_ns: float
    steps: float
    power_uw: float
    sha256: str


class Synthesis(BaseModel, frozen=True):
    format: Format1 = 1
    library: str
    library_sha256: str
    tools: list[str]
    random_cases: int
    clock_mhz: float
    activity: float
    units: list[UnitCost]
    failures: dict[str, str] = {}  # why each other unit has no figures
    warnings: list[str] = []

    def raise_failures(self) -> None:
        if self.failures:
            lines = (f"unit {name}, {problem}" for name, problem in self.failures.items())
            raise WrongResultError("; ".join(lines))

    @property
    def by_name(self) -> dict[str, UnitCost]:
        return {unit.name: unit for unit in self.units}

    def stale(self) -> list[str]:
        """The units whose Verilog or flow has changed since."""
        now = {name: flow.unit_digest(unit) for name, unit in all_units().items()}
        return [unit.name for unit in self.units if now.get(unit.name) != unit.sha256]


def run_synthesis(units: Sequence[Unit], liberty: Path | None = None) -> Synthesis:
    """A unit that computes the wrong thing gives no figure. The step's unit must be one of them."""
    tools = [YOSYS.version, f"OpenSTA {OPENSTA.version}", VERILATOR.version]
    library = flow.read_library(liberty)
    with working("Checking the units against the semantics"):
        findings = check_units(units)
    failures = dict(findings.problems)

    def synthesised(unit: Unit) -> dict[str, float] | None:
        try:
            return None if unit.name in failures else flow.synthesise(unit, library)
        except ToolError as error:
            failures[unit.name] = str(error)
            return None

    done = zip(units, run_all("Synthesising", synthesised, units), strict=True)
    figures = {unit: measured for unit, measured in done if measured}
    if STEP in failures:
        raise WrongResultError(f"unit {STEP}, which the others are timed against, {failures[STEP]}")
    step = next(measured["delay_ns"] for unit, measured in figures.items() if unit.name == STEP)
    costs = [
        UnitCost.model_validate(
            measured
            | {"name": unit.name, "title": unit.title, "bits": unit.inputs[0]}
            | {"serves": unit.serves, "sha256": flow.unit_digest(unit)}
            | {"nand2": round(measured["area_um2"] / library.nand2_um2)}
            | {"steps": round(measured["delay_ns"] / step, 3)}
        )
        for unit, measured in figures.items()
    ]
    return Synthesis(
        library=library.path.stem,
        library_sha256=library.sha256,
        tools=tools,
        random_cases=RANDOM_CASES,
        clock_mhz=flow.CLOCK_MHZ,
        activity=flow.ACTIVITY,
        units=costs,
        failures=failures,
        warnings=findings.warnings,
    )


@cache
def recorded_synthesis() -> Synthesis:
    return load(Synthesis, RECORDED, "JSON")
