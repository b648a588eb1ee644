"""How far the cores that are named after chips are from those chips, as it was recorded."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cache
from statistics import fmean

from snowrv.support import paths
from snowrv.support.documents import Format1, Section, load

INSTRUCTIONS, KERNELS = (paths.RECORDED / f"silicon-{part}.json" for part in ("tables", "kernels"))
TARGETED = (
    "integer",
    "permute",
    "crypto",
    "unit-stride",
)  # the groups of rows that our kernels use most
MISS = 0.3  # an error beyond this needs an explanation


class Comparison(Section):
    """Cycles, on the chip and on the model."""

    name: str
    case: str
    measured: float
    predicted: float

    @property
    def error(self) -> float:
        return self.predicted / self.measured - 1


class Group(Section):
    """Some rows of one instruction table."""

    table: str
    name: str
    rows: int
    mean_error: float


class Miss(Comparison):
    """The worst of an instruction's rows."""

    rows: int  # that miss


class Stamped(Section):
    core_sha256: str
    model_sha256: str


class Tables(Stamped):
    method_sha256: str
    groups: list[Group]
    points: list[list[float]]  # measured, predicted, and how many rows round to that
    misses: list[Miss]
    latencies: list[Comparison]  # with llvm-mca's in place of a measurement

    def mean_error(self, table: str, groups: Collection[str]) -> float:
        chosen = [group for group in self.groups if group.table == table and group.name in groups]
        return fmean([group.mean_error for group in chosen], [group.rows for group in chosen])


class Kernels(Stamped):
    commit: str  # of the benchmark
    caveat: str = ""  # what else must stand beside its figures
    fitted: list[Comparison]  # cycles for each further element, or for each run of a program
    held_out: dict[str, list[Comparison]]  # by the kind of code

    @property
    def every_held_out(self) -> list[Comparison]:
        return [each for compared in self.held_out.values() for each in compared]


class RecordedTables(Section):
    format: Format1
    chips: dict[str, Tables]


class RecordedKernels(Section):
    format: Format1
    credit: str
    chips: dict[str, Kernels]


@cache
def recorded_tables() -> RecordedTables:
    return load(RecordedTables, INSTRUCTIONS, "JSON")


@cache
def recorded_kernels() -> RecordedKernels:
    return load(RecordedKernels, KERNELS, "JSON")


def errors_by_kernel(comparisons: Iterable[Comparison]) -> dict[str, float]:
    """Each kernel's is the mean size of its implementations' errors."""
    sizes = defaultdict(list)
    for comparison in comparisons:
        sizes[comparison.name].append(abs(comparison.error))
    return {name: fmean(errors) for name, errors in sizes.items()}
