"""The whole search: profile, rank, build, measure, and write the answer's workspace."""

import math
from collections.abc import Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass

from snowrv.build.logic.instructions import logic_of
from snowrv.build.program import Replacement
from snowrv.build.tools import OPENSTA, VERILATOR, YOSYS
from snowrv.discover import choice, wording
from snowrv.discover.answer import Answer, Design, Found
from snowrv.discover.candidates import Candidate
from snowrv.discover.constants import Constants
from snowrv.discover.counts import block_counts
from snowrv.discover.extension import EXTENSION, Draft, drafts_of, workspace_files
from snowrv.discover.ranking import Ranking
from snowrv.discover.ratified import equivalents
from snowrv.discover.trials import Chosen, Subject, Trials, workspace_of
from snowrv.errors import BadInputError
from snowrv.measure.profile import profile_of
from snowrv.measure.record import Record
from snowrv.measure.store import remembered
from snowrv.spec.added import needed_latency
from snowrv.spec.isa.encodings import RECORD
from snowrv.spec.isa.loading import load_isa
from snowrv.support.progress import log, working

_MOST_BUILT = 14
_SPARE_AREA = 1.3  # times the budget, for the plans, since their areas are only estimates

Origins = dict[Candidate, list[Replacement]]


@dataclass(frozen=True)
class Discovery:
    answer: Answer
    files: dict[str, str]  # of its workspace


def _stage(title: str) -> AbstractContextManager[None]:
    log(title)
    return working(title)


def _why_no_plan(ranking: Ranking, budget: float, least: float) -> str:
    if ranking.plans(math.inf, least):
        return f"By a rough estimate, no function that would save cycles fits in {budget:g} kGE."
    return (
        f"No function of a few registers would save {choice.LEAST_SHARE:.1%} of the cycles. They "
        "go to loads, stores, branches, single operations, or code outside its C and C++."
    )


def _why_none_chosen(trials: Trials) -> str:
    if not trials.units:
        return "None of its candidates can be hardware."
    if not (tried := [each for each in trials.records if each]):
        smallest = min(trials.kge([each]) for each in trials.units)
        return f"Its smallest candidate needs {smallest:g} kGE."
    best = min(tried, key=lambda each: trials.records[each].cycles)
    return (
        f"No instruction is worth its gates: each must save {choice.LEAST_SHARE:.1%} of the "
        f"cycles, and {choice.LEAST_SHARE_PER_KGE:.1%} for each kGE. The best set that was built "
        f"gives {_design(trials, best).speedup:.3f}× in {trials.kge(best):.3g} kGE."
    )


def _design(trials: Trials, chosen: Chosen) -> Design:
    cycles = trials.records[chosen].cycles
    return Design(
        instructions=sorted(chosen),
        cycles=cycles,
        speedup=trials.baseline.cycles / cycles,
        pipelined_kge=trials.kge(chosen),
    )


def _lines_of(record: Record, draft: Draft) -> list[Replacement]:
    return [each for each in record.selected if each.instruction == draft.mnemonic]


class _Search:
    def __init__(self, subject: Subject, budget: float) -> None:
        self._subject, self._budget, self._core = subject, budget, subject.core.settings
        with _stage("Profiling the program"), workspace_of(workspace_files([], Constants({}), {})):
            self._baseline, counts = remembered(subject.point()), block_counts(subject.point())
        with _stage("Searching its dataflow"):
            self._ranking = Ranking(counts, self._core, self._baseline.cycles)

    def _drafted(
        self, candidates: Sequence[Candidate], origins: Origins
    ) -> tuple[list[Draft], dict[str, str]]:
        """With their workspace's files."""
        ratified = {each: equivalents(each, self._core.xlen) for each in candidates}
        drafts = [*drafts_of(ratified, constants := Constants(self._ranking.table_places))]
        comments = {
            draft.mnemonic: [
                wording.synopsis(it),
                wording.origins(origins[it]),
                *wording.ratified(ratified[it]),
            ]
            for draft in drafts
            if (it := draft.candidate) in origins
        }
        return drafts, workspace_files(drafts, constants, comments)

    def _buildable(self, candidates: Sequence[Candidate]) -> list[Candidate]:
        drafts, files = self._drafted(candidates, {})
        with workspace_of(files):
            logic = logic_of(load_isa(), load_isa().named([EXTENSION]))
        refused = {each.mnemonic for each in logic if logic[each].refusal}
        return [each.candidate for each in drafts if each.mnemonic not in refused]

    def chosen(self) -> Origins | str:
        """Or why nothing is."""
        least = choice.LEAST_SHARE * self._baseline.cycles / 2
        with _stage(f"Ranking {len(self._ranking.candidates)} candidates"):
            if not (plans := self._ranking.plans(_SPARE_AREA * self._budget, least)):
                return _why_no_plan(self._ranking, self._budget, least)
            pool = [*dict.fromkeys(each for plan in plans for each in plan)][:_MOST_BUILT]
            drafts, files = self._drafted(self._buildable(pool), {})
        with workspace_of(files):
            trials = Trials(self._subject, self._baseline, [each.mnemonic for each in drafts])
            built = {it.candidate: it.mnemonic for it in drafts if it.mnemonic in trials.units}
            named = [[built[each] for each in plan if each in built] for plan in plans]
            if not (chosen := choice.best_set(trials, named, self._budget)):
                return _why_none_chosen(trials)
        record = trials.records[chosen]
        return {it.candidate: _lines_of(record, it) for it in drafts if it.mnemonic in chosen}

    def _found(self, trials: Trials, chosen: Chosen, draft: Draft) -> Found:
        name, record = draft.mnemonic, trials.records[chosen]
        stages = trials.units[name].inside(self._core.custom.host).stages
        return Found(
            mnemonic=name,
            operands=draft.parameters,
            function=draft.code,
            flow=draft.flow,
            is_vector=draft.candidate.is_vector,
            pipelined_kge=trials.kge([name]),
            stages=stages,
            latency=needed_latency(self._core, stages),
            executed=record.mnemonics.get(name, 0),
            cycles_saved=choice.cycles_without(trials, chosen)[name] - record.cycles,
            lines=_lines_of(record, draft),
            ratified=equivalents(draft.candidate, self._core.xlen),
        )

    def answer(self, origins: Origins, reason: str | None) -> Discovery:
        """Its figures are measured afresh, in the very workspace that the user gets."""
        drafts, files = self._drafted([*origins], origins)
        chosen, subject = Chosen(each.mnemonic for each in drafts), self._subject
        with workspace_of(files) as folder:
            trials = Trials(subject, self._baseline, sorted(chosen))
            record = trials.records[chosen] = trials.checked([EXTENSION])
            found = [self._found(trials, chosen, each) for each in drafts]
            answer = Answer(
                **_design(trials, chosen).model_dump(exclude={"instructions"}),
                program=record.algorithm,
                core=record.core,
                budget_kge=self._budget,
                extension=EXTENSION,
                baseline_cycles=self._baseline.cycles,
                instructions=sorted(found, key=lambda each: -each.cycles_saved),
                front=[_design(trials, each) for each in choice.front(trials, chosen)],
                limits=[*wording.limits(record, profile_of(subject.point([EXTENSION]), False))],
                reason=reason,
                optimistic=record.optimistic,
            )
        for given in folder.rglob(RECORD):
            files[str(given.relative_to(folder))] = given.read_text("utf-8")
        return Discovery(answer, files)


def discover(subject: Subject, budget: float) -> Discovery:
    if not 0 < budget < math.inf:
        raise BadInputError(f"--budget must be a number of kGE above 0, not {budget:g}")
    _ = YOSYS.path, OPENSTA.path, VERILATOR.path  # to say at once if one is missing
    chosen = (search := _Search(subject, budget)).chosen()
    return search.answer({}, chosen) if isinstance(chosen, str) else search.answer(chosen, None)
