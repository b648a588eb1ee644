"""Measures sets of instructions: synthesised, selected in the program, and run on the model."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.errors import WrongResultError
from snowrv.measure.point import Point
from snowrv.measure.record import Record
from snowrv.measure.store import remembered
from snowrv.spec.core import Core
from snowrv.study.agreement import difference
from snowrv.study.format import MayDiffer
from snowrv.support import workspace
from snowrv.support.files import write_files
from snowrv.support.progress import run_all
from snowrv.synth.area import added_units, areas, with_own_units
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import whole_program

Chosen = frozenset[str]  # mnemonics


@dataclass(frozen=True)
class Subject:
    """A program, and how it is built, run and compared."""

    files: Sequence[Path]
    core: Core
    function: str | None
    invocation: Invocation
    compiler: str
    may_differ: MayDiffer

    def point(self, select: Collection[str] = ()) -> Point:
        program = whole_program(self.files, self.core, self.function, self.invocation)
        return Point(program, self.core, compiler=self.compiler, select=",".join(sorted(select)))


@contextmanager
def workspace_of(files: Mapping[str, str]) -> Iterator[Path]:
    """It lies in the cache, so that a search that was interrupted finds all that it had built."""
    folder = cached("workspaces", [*files, *files.values()], lambda it: write_files(it, files))
    with workspace.using(folder):
        yield folder


class Trials:
    """Of the instructions of the workspace that is in use."""

    def __init__(self, subject: Subject, baseline: Record, mnemonics: Sequence[str]) -> None:
        self._subject, self.baseline = subject, baseline
        self.records: dict[Chosen, Record] = {Chosen(): baseline}
        synthesis = with_own_units(mnemonics)
        synthesis.require_tools()
        self.units = {it: synthesis.by_name[it] for it in mnemonics if it in synthesis.by_name}

    def kge(self, chosen: Collection[str]) -> float:
        """With the pipelines' registers, every copy, and any further port."""
        units = added_units(chosen, self._subject.core.settings, self.units)
        return round(areas(units or [])["pipelined_kge"], 3)

    def checked(self, select: Collection[str]) -> Record:
        record = remembered(self._subject.point(select))
        if problem := difference(record, self.baseline, self._subject.may_differ):
            raise WrongResultError(
                f"with {', '.join(sorted(select))}, the program gives another result: {problem}. "
                "If it prints its own time, name those lines with --may-differ"
            )
        return record

    def cycles(self, title: str, sets: Sequence[Chosen]) -> list[int]:
        new = [each for each in dict.fromkeys(sets) if each not in self.records]
        self.records |= zip(new, run_all(title, self.checked, new), strict=True)
        return [self.records[each].cycles for each in sets]
