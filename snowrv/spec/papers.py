"""Figures that others published."""

from collections.abc import Iterator
from typing import Any

from pydantic import Field

from snowrv.errors import choose
from snowrv.support import paths
from snowrv.support.documents import Format1, Section, load

Rows = dict[str, list[float]]  # for each algorithm, a figure at each size


class Rates(Section):
    impl: str  # the name of our nearest implementation, or else of their machine
    core: str | None = None
    like: str | None = None  # our core that stands for it, in whose panel a plot puts it
    bytes: list[int] | None = None  # if the source states any
    mbit_per_s: Rows = Field(default_factory=dict)
    gbit_per_s: Rows = Field(default_factory=dict)
    seconds: Rows = Field(default_factory=dict)

    def in_mbit_per_s(self) -> Iterator[tuple[str, int | None, float]]:
        sizes: list[Any] = self.bytes or [None]
        for unit in ("mbit_per_s", "gbit_per_s", "seconds"):
            for algorithm, row in getattr(self, unit).items():
                for size, figure in zip(sizes, row, strict=True):
                    scaled = 1000 * figure if unit == "gbit_per_s" else figure
                    yield algorithm, size, 8e-6 * size / figure if unit == "seconds" else scaled


class PublishedUnit(Section):
    delay_ns: float
    area_um2: float
    power_uw: float


class Paper(Section):
    format: Format1
    note: str  # goes under whatever shows its figures
    clock_mhz: float | None = None
    rates: list[Rates]
    units: dict[str, PublishedUnit] = Field(default_factory=dict)

    def rows(self) -> Iterator[dict[str, Any]]:
        software = [rates for rates in self.rates if rates.impl == "tables"]
        baseline = {
            (name, size): rate for rates in software for name, size, rate in rates.in_mbit_per_s()
        }
        for rates in self.rates:
            for algorithm, size, rate in rates.in_mbit_per_s():
                yield {
                    "algorithm": algorithm,
                    "impl": rates.impl,
                    "core": rates.core,
                    "like": rates.like,
                    "bytes": size,
                    "streams": 1,
                    "mbit_per_s": rate,
                    "gbit_per_s": rate / 1000,
                    "cycles_per_byte": 8 * (self.clock_mhz or float("nan")) / rate,
                    "speedup": rate / baseline.get((algorithm, size), float("nan")),
                    "published": True,
                }


def load_paper(name: str) -> Paper:
    files = {path.stem: path for path in sorted(paths.PAPERS.glob("*.toml"))}
    return load(Paper, choose("paper", name, files), "TOML")
