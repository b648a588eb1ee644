"""Tables of results, for a terminal and as Markdown."""

import math
import re
import textwrap
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import starmap, zip_longest

import pandas as pd

from snowrv.report.frames import BEST, PAPER, TITLES, X86

_QUANTITIES = {"mbit_per_s": "Mbit/s", "cycles_per_byte": "cyc/B", "speedup": "speed-up"}
ABSENT = "–"


def three_figures(value: float) -> str:
    """Three significant figures, but no digit of a whole number is dropped."""
    rounded = float(f"{value:.3g}")
    return f"{value:,.{max(0, 2 - math.floor(math.log10(rounded)))}f}" if value else "0"


def _literal(text: str) -> str:
    return re.sub(r"[\\`*_\[<&|#~$]", r"\\\g<0>", " ".join(text.split()))


@dataclass(frozen=True)
class Table:
    title: str
    row_kind: str
    columns: dict[str, list[str]]  # under their banners
    sections: dict[str, list[list[str]]]  # each algorithm's rows, which start with their names
    notes: list[str]

    def as_text(self) -> str:
        rows = [["", *(name for names in self.columns.values() for name in names)]]
        for name, section in self.sections.items():
            rows += [[name], *([f"  {label}", *cells] for label, *cells in section)]
        first, *widths = (max(map(len, column)) for column in zip_longest(*rows, fillvalue=""))

        def line(name: str, *cells: str) -> str:
            padded = (cell.rjust(width) for cell, width in zip(cells, widths, strict=False))
            return " ".join([name.ljust(first), *padded]).rstrip()

        heading, remaining = [" " * first], iter(widths)
        for banner, names in self.columns.items():
            heading.append(f" {banner} ".center(sum(next(remaining) + 1 for _ in names) - 1, "-"))
        notes = (textwrap.fill(note, 80) for note in self.notes)
        return "\n".join([self.title, "", " ".join(heading), *starmap(line, rows), "", *notes])

    def as_markdown(self) -> str:
        columns = [f"{banner}: {name}" for banner, names in self.columns.items() for name in names]
        header, rule = ["algorithm", self.row_kind, *columns], ["---"] * 2 + ["--:"] * len(columns)
        body = [[name, *row] for name, rows in self.sections.items() for row in rows]
        lines = [f"| {' | '.join(map(_literal, row))} |" for row in [header, rule, *body]]
        notes = [f"- {_literal(note)}" for note in self.notes]
        return "\n".join([f"# {_literal(self.title)}", "", *lines, "", *notes, ""])


def speedup_table(headline: pd.DataFrame, title: str, notes: list[str]) -> Table:
    """A row for each implementation, with the paper's figures and each core's."""
    cores = list(headline["core"].unique())
    figures = {
        (row["algorithm"], row["impl"], row["core"]): row for row in headline.to_dict("records")
    }

    def cell(algorithm: str, impl: str, core: str, quantity: str) -> str:
        row = figures.get((algorithm, impl, core))
        return three_figures(row[quantity]) + "×" * (quantity == "speedup") if row else ABSENT

    sections: dict[str, list[list[str]]] = {}
    for algorithm, impl in dict.fromkeys(key[:2] for key in figures if key[2] != PAPER):
        cells = [cell(algorithm, impl, core, it) for core in cores for it in _QUANTITIES]
        sections.setdefault(TITLES[algorithm], []).append([impl, *cells])
    columns = {core: list(_QUANTITIES.values()) for core in cores}
    return Table(title, "implementation", columns, sections, notes)


def rivals_table(
    results: pd.DataFrame,
    x86: pd.DataFrame,
    on_gem5: Mapping[tuple[str, int, int], str],
    title: str,
    notes: list[str],
) -> Table:
    """A row for each kind of work on one core, with the implementations side by side.

    `on_gem5` has the best one's rate, by algorithm, bytes and streams.
    """
    impls = [*(name for name in results["impl"].unique() if name != "reference"), X86]
    everything = pd.concat([results, x86])
    sections: dict[str, list[list[str]]] = {}
    for algorithm, runs in everything.groupby("algorithm", sort=False):
        for _, work in runs.groupby(["streams", "bytes"]):
            by_impl = {row["impl"]: row for row in work.to_dict("records")}
            if not (best := by_impl.get(BEST)):
                continue
            costs = [by_impl.get(impl, {}).get("cycles_per_byte") for impl in impls]
            batch = f"{best['streams']}×" if best["streams"] > 1 else ""
            sections.setdefault(TITLES[str(algorithm)], []).append(
                [
                    f"{batch}{best['bytes']:,} B",
                    *(three_figures(cost) if cost else ABSENT for cost in costs),
                    three_figures(best["mbit_per_s"] / 1000),
                    on_gem5[best["algorithm"], best["bytes"], best["streams"]],
                    *(f"{three_figures(best[it])}×" for it in ("speedup", "speedup_over_zvk")),
                ]
            )
    columns = {"cycles per byte": impls, BEST: ["Gbit/s", "gem5", "/software", "/zvk"]}
    return Table(title, "work", columns, sections, notes)
