"""A synthesis run's results, as they are printed and recorded."""

from functools import cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field

from snowrv.errors import MissingToolError, WrongResultError
from snowrv.spec.datapaths import RECORDED, Datapath
from snowrv.support import paths
from snowrv.support.documents import Format1, load
from snowrv.synth.conditions import unit_digest
from snowrv.synth.units import all_units

SECOND_OPINION = paths.RECORDED / "synthesis-sg13g2.json"
COMPARED = paths.RECORDED / "synthesis-generated.json"  # written units, each with its generated one


class UnitCost(Datapath, frozen=True):
    """docs/formats.md explains each field."""

    title: str
    cells: int
    area_um2: float
    nand2: int
    delay_ns: float
    steps: float
    power_uw: float
    sha256: str
    equivalence: Literal["generated", "proved", "sampled"] = "sampled"


class Synthesis(BaseModel, frozen=True):
    format: Format1 = 1
    library: str
    library_sha256: str
    tools: list[str]
    random_cases: int
    clock_mhz: float
    activity: float
    units: list[UnitCost]
    clock_ns: float = 0  # which every pipelined unit meets
    flip_flop_nand2: float = 0
    failures: dict[str, str] = {}  # why each other unit has no figures
    warnings: list[str] = []
    unsynthesised: dict[str, str] = Field(default={}, exclude=True)  # for want of which tool

    def require_tools(self) -> None:
        for why in self.unsynthesised.values():
            raise MissingToolError(why)

    def raise_failures(self) -> None:
        if self.failures:
            lines = (f"unit {name}, {problem}" for name, problem in self.failures.items())
            raise WrongResultError("; ".join(lines))

    @property
    def by_name(self) -> dict[str, UnitCost]:
        return {unit.name: unit for unit in self.units}

    def stale(self) -> list[str]:
        """The units whose Verilog or flow has changed since."""
        now = {name: (unit_digest(unit), [*unit.serves]) for name, unit in all_units().items()}
        return [
            unit.name for unit in self.units if now.get(unit.name) != (unit.sha256, unit.serves)
        ]

    @property
    def why_stale(self) -> str | None:
        names = self.stale()
        some = f"{len(names)} units" if len(names) > 3 else " and ".join(names)
        return f"the Verilog or the synthesis of {some}" if names else None


@cache
def recorded_synthesis(file: Path = RECORDED) -> Synthesis:
    return load(Synthesis, file, "JSON")
