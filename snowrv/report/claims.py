"""Single figures of a study: in its findings, and beside what a paper claims."""

import math
from collections.abc import Sequence
from fnmatch import fnmatchcase
from typing import Any

import pandas as pd

from snowrv.measure.record import Record
from snowrv.report.table import Table
from snowrv.study.format import Comparison, Lookup
from snowrv.study.frame import Results
from snowrv.study.quantities import OF_HARDWARE, SHARE, Quantity, label, quantities
from snowrv.study.selection import MARKS, leftover_axes, marks_of, select, with_published
from snowrv.study.validate import FIGURE
from snowrv.support.labels import unnumbered

Where = dict[str, list[Any]]


def _cycles_in(record: Record, patterns: Sequence[str]) -> int:
    costs = record.functions.items()
    return sum(
        cost.cycles
        for name, cost in costs
        if any(fnmatchcase(unnumbered(name), p) for p in patterns)
    )


class Figures:
    def __init__(self, results: Results) -> None:
        self._results = results
        self._rows = with_published(results.shown, ())

    def _value(self, lookup: Lookup, where: Where) -> float:
        (row,) = select(self._rows, where)
        if not lookup.functions:
            return float(row[lookup.value])
        record = self._results.record(row["entry"])
        if not record or not (whole := _cycles_in(record, lookup.of)):
            return math.nan
        if lookup.value == "cycles":
            return _cycles_in(record, lookup.functions)
        return 100 * _cycles_in(record, lookup.functions) / whole

    def find(self, lookup: Lookup, shared: Where) -> tuple[float, Quantity]:
        where = shared | lookup.where
        value = self._value(lookup, where)
        if lookup.over is None:
            return value, SHARE if lookup.functions and lookup.value != "cycles" else quantities()[
                lookup.value
            ]
        return value / (self._value(lookup, where | lookup.over) or math.nan), quantities()["gain"]

    def findings(self) -> list[str]:
        study = self._results.plan.study
        found = {name: self.find(lookup, {}) for name, lookup in study.figures.items()}
        texts = {name: quantity.text(value) for name, (value, quantity) in found.items()}
        for name, lookup in study.figures.items():
            (row,) = select(self._rows, lookup.where)
            if lookup.value not in OF_HARDWARE and MARKS["optimistic"] in marks_of(
                row, lookup.value
            ):
                texts[name] += " (at a latency that its unit does not meet)"
        return [FIGURE.sub(lambda match: texts[match[1]], finding) for finding in study.findings]

    def comparison(self, view: Comparison, name: str) -> Table:
        rows, data = [], []
        for claim in view.claims:
            ours, quantity = self.find(claim, view.where)
            # Their figure keeps the digits that they gave it, and takes our unit.
            unit = quantity.text(1.0).lstrip("+0123456789.")
            theirs = claim.theirs if isinstance(claim.theirs, str) else f"{claim.theirs:,g}{unit}"
            rows.append([claim.what, theirs, quantity.text(ours)])
            data.append(
                {"what": claim.what, "theirs": claim.theirs, "ours": ours, "why": claim.why}
            )
        notes = [*view.notes, *(f"{claim.what}: {claim.why}" for claim in view.claims if claim.why)]
        columns = {"": ["theirs", "ours"]}
        return Table(name, view.title, ("", ""), columns, {"": rows}, notes, pd.DataFrame(data))

    def profiles(self, where: Where, name: str) -> Table:
        """Cycles by function, and by cause, of each point that `where` selects."""
        chosen = select(self._rows, where)
        axes = list(
            dict.fromkeys(
                ["algorithm", "impl", *where, *leftover_axes(chosen, [], self._results.plan.axes)]
            )
        )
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
