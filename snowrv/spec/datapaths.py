"""The one unit that gives an added instruction both its latency and its price."""

from collections.abc import Iterable
from functools import cache
from typing import Self, TypeVar

from pydantic import BaseModel, Field

from snowrv.support import paths
from snowrv.support.documents import Format1, load

RECORDED = paths.RECORDED / "synthesis.json"
RECORDED_CORES = paths.RECORDED / "cores.json"
FIELD = "-field"  # ends the name of a unit whose S-boxes are field logic
FOLDED = "-folded"  # and of one that runs the same logic for several cycles
GENERATED = "-generated"  # and of one that comes from the function, to compare with the written one

_MULTIPLEXER_NS = 0.18  # in the default library


class Pipeline(BaseModel, frozen=True):
    """A unit with the registers that one clock needs. A library without flip-flops gives zeros."""

    stages: int = 0
    interval: int = 1  # the cycles from one operation to the next
    registers: int = 0
    pipelined_nand2: int = 0
    clock_ns: float = 0
    pj_per_operation: float = 0


class Hosted(Pipeline, frozen=True):
    share_of_core: float  # of its area


class Datapath(Pipeline, frozen=True):
    """What timing needs to know of a unit."""

    name: str
    bits: int
    serves: list[str]
    in_cores: dict[str, Hosted] = {}  # as it is at the clocks of real cores
    is_estimate: bool = Field(default=False, exclude=True)  # since it could not be synthesised
    is_beside_access: bool = Field(default=False, exclude=True)  # its logic only moves the base

    @property
    def is_folded(self) -> bool:
        return self.name.endswith(FOLDED)

    @property
    def timing(self) -> tuple[object, ...]:
        return self.name, self.bits, self.serves, self.stages, self.interval, self.is_estimate

    def inside(self, host: str | None) -> Self:
        hosted = self.in_cores.get(host or "")
        return (
            self.model_copy(update=hosted.model_dump(exclude={"share_of_core"})) if hosted else self
        )


class CoreCost(BaseModel, frozen=True):
    """A real core's RTL, in the cell library of the units."""

    nand2: int
    clock_ns: float  # its longest path between registers
    library_sha256: str
    tools: list[str]
    sha256: str


D = TypeVar("D", bound=Datapath)


class _Recorded(BaseModel):
    units: list[Datapath]
    clock_ns: float


@cache
def recorded_datapaths() -> list[Datapath]:
    return load(_Recorded, RECORDED, "JSON").units


@cache
def _clock_ns(host: str | None) -> float:
    """Which every unit meets."""
    return recorded_cores()[host].clock_ns if host else load(_Recorded, RECORDED, "JSON").clock_ns


class _RecordedCores(BaseModel):
    format: Format1 = 1
    cores: dict[str, CoreCost]


@cache
def recorded_cores() -> dict[str, CoreCost]:
    return load(_RecordedCores, RECORDED_CORES, "JSON").cores


@cache
def recorded_timings() -> str:
    """All of the recorded units that cycles depend on."""
    hosts = [None, *recorded_cores()]
    return repr([unit.inside(host).timing for unit in recorded_datapaths() for host in hosts])


def state_stages(unit: Datapath, host: str | None) -> int:
    """With one more if the state register's multiplexer does not fit into its last."""
    return unit.stages + (unit.clock_ns + _MULTIPLEXER_NS > _clock_ns(host))


def serving(
    mnemonic: str, units: Iterable[D], xlen: int, in_field: bool, folded: bool = False
) -> D | None:
    """Folded or not, as asked. Then one as wide as the registers, and then the most shared."""

    def preference(unit: D) -> tuple[bool, bool, int, bool]:
        has_sboxes = unit.name.endswith(FIELD) == in_field
        return unit.is_folded == folded, unit.bits == xlen, len(unit.serves), has_sboxes

    own = (unit for unit in units if mnemonic in unit.serves and not unit.name.endswith(GENERATED))
    return max(own, key=preference, default=None)
