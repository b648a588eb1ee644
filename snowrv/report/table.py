"""The speed-up table, for a terminal and as Markdown."""

import math
from dataclasses import dataclass
from itertools import count, starmap, zip_longest

import pandas as pd

from snowrv.report.frames import PAPER, TITLES

_QUANTITIES = {"mbit_per_s": "Mbit/s", "cycles_per_byte": "cyc/B", "speedup": "speed-up"}


def three_figures(value: float) -> str:
    """Three significant figures, but no digit of a whole number is dropped."""
    rounded = float(f"{value:.3g}")
    return f"{value:,.{max(0, 2 - math.floor(math.log10(rounded)))}f}" if value else "0"


@dataclass(frozen=True)
class SpeedupTable:
    title: str
    sources: list[str]  # the paper and the cores; each has a column for every quantity
    sections: dict[str, list[list[str]]]
    notes: list[str]

    def as_text(self) -> str:
        """Fits 80 columns with the paper and two cores."""
        rows = [["", *list(_QUANTITIES.values()) * len(self.sources)]]
        for name, section in self.sections.items():
            rows += [[name], *([f"  {impl}", *cells] for impl, *cells in section)]
        widths = [max(map(len, column)) for column in zip_longest(*rows, fillvalue="")]

        def line(name: str, *cells: str) -> str:
            padded = (cell.rjust(width) for cell, width in zip(cells, widths[1:], strict=False))
            return " ".join([name.ljust(widths[0]), *padded]).rstrip()

        span = len(_QUANTITIES)
        banners = (
            f" {source} ".center(sum(widths[at : at + span]) + span - 1, "-")
            for source, at in zip(self.sources, count(1, span), strict=False)
        )
        heading = " ".join([" " * widths[0], *banners])
        return "\n".join([self.title, "", heading, *starmap(line, rows), "", *self.notes])

    def as_markdown(self) -> str:
        columns = [f"{source} {name}" for source in self.sources for name in _QUANTITIES.values()]
        header, rule = (
            ["algorithm", "implementation", *columns],
            ["---"] * 2 + ["--:"] * len(columns),
        )
        body = [[name, *row] for name, rows in self.sections.items() for row in rows]
        lines = [f"| {' | '.join(row)} |" for row in [header, rule, *body]]
        return "\n".join([f"# {self.title}", "", *lines, "", *(f"- {it}" for it in self.notes), ""])


def speedup_table(headline: pd.DataFrame, title: str, notes: list[str]) -> SpeedupTable:
    cores = list(headline["core"].unique())
    figures = {
        (row["algorithm"], row["impl"], row["core"]): row for row in headline.to_dict("records")
    }

    def cell(algorithm: str, impl: str, core: str, quantity: str) -> str:
        row = figures.get((algorithm, impl, core))
        return three_figures(row[quantity]) + "×" * (quantity == "speedup") if row else "–"

    sections: dict[str, list[list[str]]] = {}
    for algorithm, impl in dict.fromkeys(key[:2] for key in figures if key[2] != PAPER):
        cells = [cell(algorithm, impl, core, it) for core in cores for it in _QUANTITIES]
        sections.setdefault(TITLES[algorithm], []).append([impl, *cells])
    return SpeedupTable(title, cores, sections, notes)
