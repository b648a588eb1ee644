"""A table, for a terminal and as Markdown, LaTeX and CSV."""

import re
import textwrap
from dataclasses import dataclass, field
from itertools import compress, starmap, zip_longest
from typing import TYPE_CHECKING

from pylatexenc.latexencode import unicode_to_latex

if TYPE_CHECKING:  # `snowrv run` needs this module, and pandas takes a second to load
    import pandas as pd

_TERMINAL_COLUMNS = 80


def _markdown(text: str) -> str:
    return re.sub(r"[\\`*_\[<&|#~$]", r"\\\g<0>", " ".join(text.split()))


def _latex(text: str) -> str:
    """In braces, so that a line break before it cannot take a [ or a * as its own."""
    encoded = unicode_to_latex(" ".join(text.split()), unknown_char_warning=False)
    encoded = encoded.replace("|", r"\textbar{}")
    return f"{{{encoded}}}" if encoded.startswith(("[", "*")) else str(encoded)


def as_csv(frame: "pd.DataFrame") -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe first."""

    def inert(value: object) -> object:
        return f"'{value}" if isinstance(value, str) and re.match(r"\s*[-+=@]", value) else value

    text = {
        str(name): frame[name].map(inert)
        for name in frame.select_dtypes(exclude=["number", "bool"])
    }
    return frame.assign(**text).rename(columns=inert).to_csv(index=False)


@dataclass(frozen=True)
class Table:
    name: str  # of its files
    title: str
    kinds: tuple[str, str]  # what the sections are, and what the rows are
    columns: dict[str, list[str]]  # under their banners
    sections: dict[str, list[list[str]]]  # each one's rows, which start with their names
    notes: list[str]
    data: "pd.DataFrame" = field(repr=False)  # its figures unrounded, for the CSV

    @property
    def has_sections(self) -> bool:
        return list(self.sections) != [""]

    @property
    def names(self) -> list[str]:
        return [name for names in self.columns.values() for name in names]

    def _lines(self, banners: list[str]) -> list[str]:
        """The columns under these banners, aligned."""
        under = [banner for banner, names in self.columns.items() for _ in names]
        shown = [True, *(banner in banners for banner in under)]
        rows, indent = [["", *self.names]], "  " if self.has_sections else ""
        for name, section in self.sections.items():
            if self.has_sections:
                rows.append([name])
            rows += [[indent + label, *cells] for label, *cells in section]
        rows = [list(compress(row, shown)) for row in rows]
        filled = (row for row in rows if len(row) > 1)
        first, *widths = (max(map(len, column)) for column in zip_longest(*filled, fillvalue=""))
        first = max(first, *(min(len(name), 12) for name in self.sections))
        heading, end = [" " * first], 0
        for banner in banners:
            start, end = end, end + len(self.columns[banner])
            room = sum(widths[start:end]) + end - start - 1
            widths[start] += max(0, len(banner) - room)
            padded = f" {banner} " if len(banner) + 2 <= room else banner
            heading.append(padded.center(room, "-") if banner else " " * room)

        def line(name: str, *cells: str) -> str:
            padded = (cell.rjust(width) for cell, width in zip(cells, widths, strict=False))
            return " ".join([name.ljust(first), *padded]).rstrip()

        return [*([" ".join(heading).rstrip()] if any(banners) else []), *starmap(line, rows)]

    def _fits(self, banners: list[str]) -> bool:
        return max(map(len, self._lines(banners))) <= _TERMINAL_COLUMNS

    def as_text(self) -> str:
        """A banner of several columns that would run off the terminal starts a block below."""
        blocks: list[list[str]] = []
        for banner, names in self.columns.items():
            if not blocks or (len(names) > 1 and not self._fits([*blocks[-1], banner])):
                blocks.append([])
            blocks[-1].append(banner)
        parts = [self.title, *("\n".join(self._lines(banners)) for banners in blocks)]
        notes = "\n".join(textwrap.fill(note, _TERMINAL_COLUMNS) for note in self.notes)
        return "\n\n".join([*parts, notes]).rstrip("\n")

    def as_markdown(self) -> str:
        under = ((banner, name) for banner, names in self.columns.items() for name in names)
        columns = [": ".join(filter(None, parts)) for parts in under]
        header, rule = [*self.kinds, *columns], ["---"] * 2 + ["--:"] * len(columns)
        body = [[name, *row] for name, rows in self.sections.items() for row in rows]
        shown = slice(0 if self.has_sections else 1, None)
        lines = [f"| {' | '.join(map(_markdown, row[shown]))} |" for row in [header, rule, *body]]
        notes = [f"- {_markdown(note)}" for note in self.notes]
        return "\n".join([f"# {_markdown(self.title)}", "", *lines, "", *notes, ""])

    def as_latex(self) -> str:
        """It needs the package booktabs."""

        def line(cells: list[str]) -> str:
            return " & ".join(map(_latex, cells)) + r" \\"

        def spanning(count: int, align: str, text: str) -> str:
            return rf"\multicolumn{{{count}}}{{{align}}}{{{_latex(text)}}}"

        banners = [spanning(len(names), "c", banner) for banner, names in self.columns.items()]
        lines = [r"\begin{table}", r"\centering", rf"\caption{{{_latex(self.title)}}}"]
        lines += [rf"\begin{{tabular}}{{l{'r' * len(self.names)}}}", r"\toprule"]
        if any(self.columns):
            lines.append(" & ".join(["", *banners]) + r" \\")
        lines.append(line([self.kinds[1], *self.names]))
        for name, rows in self.sections.items():
            lines.append(r"\midrule")
            if self.has_sections:
                lines.append(spanning(1 + len(self.names), "l", name) + r" \\")
            lines += [(r"\quad " if self.has_sections else "") + line(row) for row in rows]
        lines += [r"\bottomrule", r"\end{tabular}"]
        lines += [rf"\par\smallskip{{\footnotesize {_latex(note)}\par}}" for note in self.notes]
        return "\n".join([*lines, r"\end{table}", ""])

    def files(self) -> dict[str, str]:
        texts = {"md": self.as_markdown(), "tex": self.as_latex(), "csv": as_csv(self.data)}
        return {f"{self.name}.{suffix}": text for suffix, text in texts.items()}
