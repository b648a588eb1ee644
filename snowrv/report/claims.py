"""Single figures of a study: in its findings, and beside what a paper claims."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase

import pandas as pd

from snowrv.measure.record import Record
from snowrv.report.table import Table
from snowrv.study.format import Comparison, Lookup, NamedFigure
from snowrv.study.frame import Results
from snowrv.study.quantities import OF_HARDWARE, SHARE, Quantity, label, quantities
from snowrv.study.selection import (
    MARKS,
    Row,
    Where,
    leftover_axes,
    marks_of,
    narrowed,
    select,
    with_published,
)
from snowrv.study.validate import FIGURE
from snowrv.support.labels import unnumbered


@dataclass(frozen=True)
class Measured:
    """A figure that prose may quote."""

    value: float | str
    stale: bool = False
    optimistic: bool = False


def _quantity(lookup: Lookup) -> Quantity:
    if lookup.over is not None:
        return quantities()["gain"]
    return SHARE if lookup.functions and lookup.value != "cycles" else quantities()[lookup.value]


def _text(lookup: Lookup, found: Measured) -> str:
    is_count = isinstance(lookup, NamedFigure) and lookup.summary == "count"
    text = f"{found.value:,.0f}" if is_count else _quantity(lookup).text(float(found.value))
    if found.optimistic:
        text += " (faster than its hardware allows)"
    return f"{text} (stale)" if found.stale else text


def _cycles_in(record: Record, patterns: Sequence[str]) -> int:
    costs = ((unnumbered(name), cost.cycles) for name, cost in record.functions.items())
    return sum(cycles for name, cycles in costs if any(fnmatchcase(name, p) for p in patterns))


class Figures:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._rows = with_published(results.shown, ())

    def _value(self, lookup: Lookup, row: Row) -> float:
        if not lookup.functions:
            return float(row[lookup.value])
        record = self._results.record(row["entry"])
        if not record or not (whole := _cycles_in(record, lookup.of)):
            return math.nan
        if lookup.value == "cycles":
            return _cycles_in(record, lookup.functions)
        return 100 * _cycles_in(record, lookup.functions) / whole

    def _find(self, lookup: Lookup, where: Where) -> Measured:
        rows = select(self._rows, where)
        values = [self._value(lookup, row) for row in rows]
        if lookup.over is not None:
            rows += select(self._rows, where | lookup.over)
            agree = self._results.agree(rows[0]["entry"], rows[-1]["entry"])
            values[0] /= (agree and self._value(lookup, rows[-1])) or math.nan
        marks = "".join(marks_of(row, lookup.value) for row in rows)
        is_optimistic = MARKS["optimistic"] in marks and lookup.value not in OF_HARDWARE
        found = Measured(values[0], MARKS["stale"] in marks, is_optimistic)
        if not isinstance(lookup, NamedFigure):
            return found
        if lookup.absolute:
            values = [abs(value) for value in values]
        series = pd.Series(values)
        summaries = {"most": series.max(), "least": series.min(), "count": series.count()}
        value = float(summaries.get(lookup.summary or "", series.mean()))
        is_speed = lookup.value != "change" and lookup.summary != "count"
        return replace(found, value=value, optimistic=is_optimistic and is_speed)

    def named(self) -> dict[str, Measured]:
        return {
            name + suffix: self._find(figure, where)
            for name, figure in self._results.plan.study.figures.items()
            for suffix, where in narrowed(self._rows, figure.where, figure.by).items()
        }

    def _in_a_finding(self, name: str) -> str:
        figure = self._results.plan.study.figures[name]
        return _text(figure, self._find(figure, figure.where))

    def findings(self) -> list[str]:
        findings = self._results.plan.study.findings
        return [FIGURE.sub(lambda match: self._in_a_finding(match[1]), each) for each in findings]

    def comparison(self, view: Comparison, name: str) -> Table:
        rows, data = [], []
        for claim in view.claims:
            ours = self._find(claim, view.where | claim.where)
            # Their figure keeps the digits that they gave it, and takes our unit.
            unit = _quantity(claim).text(1.0).lstrip("+0123456789.")
            theirs = claim.theirs if isinstance(claim.theirs, str) else f"{claim.theirs:,g}{unit}"
            rows.append([claim.what, theirs, _text(claim, ours)])
            data.append(
                {"what": claim.what, "theirs": claim.theirs, "ours": ours.value, "why": claim.why}
            )
        notes = [*view.notes, *(f"{claim.what}: {claim.why}" for claim in view.claims if claim.why)]
        columns = {"": ["theirs", "ours"]}
        return Table(name, view.title, ("", ""), columns, {"": rows}, notes, pd.DataFrame(data))

    def profiles(self, where: Where, name: str) -> Table:
        """Cycles by function, and by cause, of each point that `where` selects."""
        chosen = select(self._rows, where)
        leftover = leftover_axes(chosen, [], self._results.plan.axes)
        axes = list(dict.fromkeys(["algorithm", "impl", *where, *leftover]))
        sections: dict[str, list[list[str]]] = {}
        data = []
        for row in chosen:
            if record := self._results.record(row["entry"]):
                point = label({axis: row[axis] for axis in axes})
                parts = {
                    f"in {function}": cost.cycles for function, cost in record.functions.items()
                }
                parts |= {
                    f"stalled: {cause}": count for cause, count in record.stalls.items() if count
                }
                for part, cycles in parts.items():
                    share = SHARE.text(100 * cycles / record.cycles)
                    sections.setdefault(point, []).append([part, f"{cycles:,}", share])
                    data.append({"point": point, "part": part, "cycles": cycles})
        notes = ["A function's cycles leave out those of its callees. Stalls are part of them."]
        columns = {"": ["cycles", "share"]}
        title = "Where the cycles go"
        return Table(
            name, title, ("point", "part"), columns, sections or {"": []}, notes, pd.DataFrame(data)
        )
