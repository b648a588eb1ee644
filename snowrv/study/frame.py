"""A study's results as one frame, with a row for each point. The records stay in the cache."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from snowrv.build.compilers import defines_in
from snowrv.errors import ToolError, WrongResultError
from snowrv.measure.axes import axes_of
from snowrv.measure.point import Point
from snowrv.measure.record import Record
from snowrv.measure.recorded import recorded_for, why_stale
from snowrv.measure.store import stored
from snowrv.sim.origin import Origin
from snowrv.study.agreement import difference
from snowrv.study.execute import Failure
from snowrv.study.hardware import Hardware
from snowrv.study.plan import Entry, Plan
from snowrv.study.quantities import OVER_BASELINE, label, quantities
from snowrv.study.search import Search
from snowrv.study.selection import MARKS
from snowrv.synth.results import Synthesis
from snowrv.workloads.baselines import baselines_of
from snowrv.workloads.catalogue import catalogue

_SAME_WORK = [*axes_of("work", "machine"), "core_sha256", "packet_mix"]
_OF_PROGRAMS = {"calls", "exit_code", "stdout", "stderr"}
_OPEN_ENDED = {
    *("mix", "mnemonics", "functions", "packet_mix", "selected", "unselectable"),
    *("arguments", "stdin_sha256", "files_read", "files_written"),
    *_OF_PROGRAMS,
    *Origin.model_fields,
}
_CHUNK = 1000  # rows that are held as Python objects at once


def record_row(record: Record) -> dict[str, Any]:
    row: dict[str, Any] = {}
    for name, value in record.model_dump(exclude=_OPEN_ENDED).items():
        nested = isinstance(value, dict)
        row |= {f"{name}_{key}": part for key, part in value.items()} if nested else {name: value}
    row |= record.provenance.model_dump(include={"elf_sha256", "core_sha256"})
    row["packet_mix"] = record.packet_mix.name if record.packet_mix else ""
    row["kernel"] = record.kernel or ""
    row["assumed"], row["added"] = " ".join(record.assumed), " ".join(record.added)
    row["optimistic"] = "; ".join(record.optimistic)
    row |= record.model_dump(include=_OF_PROGRAMS, exclude_none=True)
    return row | {
        "gbit_per_s": record.mbit_per_s / 1000,
        "ipc": record.instructions / record.cycles,
    }


def _add_speedup(frame: pd.DataFrame, name: str, points: Sequence[Point], place: int) -> None:
    kinds = [(point.kernel.algorithm, point.core.sha256) for point in points]
    over = {
        kind: baselines_of(catalogue().speedups[name], point.kernel.algorithm, point.core)
        for kind, point in dict(zip(kinds, points, strict=True)).items()
    }
    defines = np.array([" ".join(defines_in(point.compiler)) for point in points])
    work = [*(frame[column] for column in _SAME_WORK), defines]
    competes = np.array([p.kernel.impl in over[k] for p, k in zip(points, kinds, strict=True)])
    competes &= np.array([not point.select for point in points])
    fastest = frame["cycles"].where(competes).groupby(work).transform("min")
    # Without every baseline there is no figure, since the missing one may be the fastest.
    # One kernel of several does not stand for its implementation.
    is_whole = np.array([point.kernel.name is None for point in points])
    present = frame["impl"].where(competes & is_whole).groupby(work).transform("nunique")
    complete = present == np.array([len(over[kind]) for kind in kinds])
    frame.insert(place, name, fastest.where(complete) / frame["cycles"])
    for mark in MARKS:  # a ratio has those of its baselines too
        theirs = frame[mark].where(competes, "").groupby(work).transform("max")
        frame[f"{mark}_{name}"] = frame[mark].where(frame[mark] != "", theirs)


@dataclass(frozen=True)
class Results:
    plan: Plan
    keys: Sequence[str | Failure | None]  # for each entry; None if it is a recorded one
    search: Search | None = None  # if the study has a budget
    _disagreements: dict[tuple[int, int], Failure] = field(default_factory=dict)

    def _each(self) -> Iterator[tuple[int, Entry, Record]]:
        for index, entry in enumerate(self.plan.entries):
            if record := self.record(index):
                yield index, entry, record

    @cached_property
    def _hardware(self) -> Hardware:
        pairs = ((entry, record) for _, entry, record in self._each())
        return Hardware(pairs, self.plan.study.quantities)

    @property
    def syntheses(self) -> list[Synthesis]:
        """Those that gave the areas."""
        _ = self.frame
        return [
            *self._hardware.syntheses.values(),
            *([self.search.synthesis] if self.search else []),
        ]

    @property
    def without_units(self) -> list[str]:
        """The instructions for want of whose hardware some point has no area."""
        _ = self.frame
        return sorted(self._hardware.without_units)

    def record(self, index: int) -> Record | None:
        key = self.keys[index]
        if not isinstance(key, str):
            return None if key else recorded_for(self.plan.entries[index].point)
        if not (record := stored(key)):
            raise ToolError("a point left the cache while the study ran; run it again")
        return record

    def measured(self) -> Iterator[Record]:
        indices = (index for index, key in enumerate(self.keys) if isinstance(key, str))
        yield from filter(None, map(self.record, indices))
        yield from self.search.records if self.search else ()

    def _label(self, index: int) -> str:
        return label(self.plan.names_of(self.plan.entries[index]))

    def agree(self, one: int, other: int) -> bool:
        """Whether a ratio of those entries means anything. If not, that becomes a failure."""
        if not self.plan.entries[one].point.kernel.workload.is_program:
            return True
        ours, theirs = self.record(one), self.record(other)
        if found := ours and theirs and difference(ours, theirs, self.plan.study.may_differ):
            self._disagreements[one, other] = Failure(
                f"{self._label(one)}: no ratio to {self._label(other)}, since {found}. If that may "
                "differ, say so in the study's may_differ",
                WrongResultError.exit_status,
            )
        return not found

    @property
    def failures(self) -> list[Failure]:
        if self.plan.study.has_baseline:
            _ = self.frame  # which compares each point with its baselines
        own = (
            Failure(f"{self._label(index)}: {key.message}", key.exit_status)
            for index, key in enumerate(self.keys)
            if isinstance(key, Failure)
        )
        return [*own, *self._disagreements.values(), *(self.search.failures if self.search else [])]

    def _rows(self) -> Iterator[dict[str, Any]]:
        for index, entry, record in self._each():
            recorded = self.keys[index] is None
            stale = recorded and why_stale(entry.point)
            yield (
                record_row(record)
                | {"series": entry.values.get("series", "")}
                | {key: entry.point.core.settings.setting(key) for key in self.plan.settings}
                | self._hardware.columns(entry, record)
                | {"entry": index, "recorded": recorded}
                | {"stale": stale or self._hardware.why_stale(entry, record)}
            )

    @cached_property
    def frame(self) -> pd.DataFrame:
        """Indexed by entry. Its columns are the records' fields, and each quantity."""
        rows = self._rows()
        chunks = [pd.DataFrame(chunk) for chunk in iter(lambda: list(islice(rows, _CHUNK)), [])]
        if not chunks:
            return pd.DataFrame()
        frame = pd.concat(chunks).set_index("entry")
        entries = [self.plan.entries[index] for index in frame.index]
        after_rates = list(frame.columns).index("mbit_per_s") + 1
        for name in reversed(catalogue().speedups):
            _add_speedup(frame, name, [entry.point for entry in entries], after_rates)
        cycles = frame["cycles"].to_dict()
        baseline = [
            min((cycles.get(i, np.nan) for i in entry.baselines), default=np.nan)
            if all(self.agree(index, other) for other in entry.baselines)
            else np.nan
            for index, entry in zip(frame.index, entries, strict=True)
        ]
        frame["cost"] = frame["cycles"] / baseline
        frame["gain"], frame["change"] = 1 / frame["cost"], 100 * (frame["cost"] - 1)
        for mark in MARKS:
            own = frame[mark].to_dict()
            others = [max((own.get(i, "") for i in each.baselines), default="") for each in entries]
            either = frame[mark].where(frame[mark] != "", others)
            frame = frame.assign(**{f"{mark}_{name}": either for name in OVER_BASELINE})
        return frame

    @property
    def own_frame(self) -> pd.DataFrame:
        """The points of this run, without the marks that only recorded ones need."""
        frame = self.frame if self.frame.empty else self.frame[~self.frame["recorded"]]
        marks = frame.filter(regex="^(stale|recorded|assumed_|optimistic_)").columns
        return frame.drop(columns=marks).reset_index(drop=True)

    @cached_property
    def shown(self) -> pd.DataFrame:
        """For tables and plots: each entry but mere baselines, under the study's names.

        A point without a record has no figures.
        """
        entries = {n: entry for n, entry in enumerate(self.plan.entries) if entry.row is not None}
        names = pd.DataFrame(
            map(self.plan.names_of, entries.values()), index=list(entries), dtype=object
        )
        figures = self.frame.reindex(names.index, columns=[*quantities()]).astype(float)
        marks = self.frame.filter(regex="^(stale|recorded|assumed|optimistic)").reindex(names.index)
        listed = [entry.point.core.settings.extensions is not None for entry in entries.values()]
        every = pd.concat([names, figures, marks], axis="columns")
        return every.assign(published=False, lists_extensions=listed)
