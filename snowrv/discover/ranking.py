"""Ranks candidates cheaply, by the instructions that they would take out of the hot blocks."""

import heapq
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from snowrv.build.selection.cover import Cover
from snowrv.build.selection.cuts import Cuts, Site
from snowrv.build.selection.graph import Node
from snowrv.build.selection.matching import Match, Matcher, Pattern, Source
from snowrv.build.selection.select import cuts_of
from snowrv.discover.candidates import Candidate, shortlist, with_twins_merged
from snowrv.discover.counts import Counts
from snowrv.spec.core import CoreSettings

_MOST_ROOTS = 2500  # the hottest operations, which are all that is searched
_LEAST_SHARE = 0.001  # of the cycles, for the statements that a block runs
_MOST_SOURCES = 3
_MOST_CHOSEN = 12  # instructions
_UNHIDDEN = 0.35  # the share of an instruction's further latency that is taken to stall
_VECTOR_BEATS = 4  # about the cycles of a vector instruction, in scalar instructions
# A plan takes the candidate with the most saving for its area to some power. These are tried.
_WEIGHTS_OF_AREA, _LEAST_KGE = (0, 0.5, 1), 0.2


class Ranking:
    def __init__(self, counts: Counts, core: CoreSettings, cycles: int) -> None:
        self._core = core
        ports = min(_MOST_SOURCES, core.custom.read_ports)
        self._covers = {
            cuts: Cover(cuts)
            for cuts in cuts_of(counts.texts, ports, _MOST_SOURCES)
            if any(counts.of(cuts.graph.module, it) for it in cuts.graph.function.blocks)
        }
        self._runs = {
            block: counts.of(cuts.graph.module, block)
            for cuts in self._covers
            for block in cuts.graph.function.blocks
        }
        roots = [(cuts, root) for cuts, cover in self._covers.items() for root in cover.roots]
        roots.sort(key=lambda pair: -self._runs_of(pair[1]))
        busy = {
            it for it, n in self._runs.items() if n * len(it.statements) >= _LEAST_SHARE * cycles
        }
        hot = [pair for pair in roots if pair[1].block in busy][:_MOST_ROOTS]
        sites = [(cuts, site) for cuts, root in hot for site in cuts.sites(root)]
        worth = [(it, self._cycles(it, self._covers[cuts].saving(it))) for cuts, it in sites]
        self.candidates = shortlist([(site, saving) for site, saving in worth if saving > 0])
        self._of = {
            Pattern("", (Source(it.bits, it.is_vector),) * it.sources, it.function): it
            for it in self.candidates
        }
        self._matches = cache(Matcher([*self._of], core.xlen).likely)
        self._roots = defaultdict[Candidate, dict[Node, Cuts]](dict)
        for cuts, site in sites:
            for match in self._matches(site):
                self._roots[self._of[match.pattern]][site.root] = cuts
        self.saving = cache(self._saving)
        self.table_places = {root.entries: root.table_place for _, root in hot if root.entries}

    def _runs_of(self, node: Node) -> int:
        return self._runs[node.block] if node.block else 0

    def _cycles(self, site: Site, saving: float) -> float:
        """That an instruction saves there in all, if it takes the place of so many more."""
        core = self._core
        if site.root.kind.lanes:
            return self._runs_of(site.root) * saving * _VECTOR_BEATS / core.issue_width
        stall = _UNHIDDEN * (core.custom.by_rule(1) - 1)
        return self._runs_of(site.root) * (saving / core.issue_width - stall)

    def _saving(self, chosen: frozenset[Candidate]) -> float:
        def matching(site: Site) -> Match | None:
            return next((it for it in self._matches(site) if self._of[it.pattern] in chosen), None)

        roots = defaultdict[Cuts, set[Node]](set)
        for each in chosen:
            for root, cuts in self._roots[each].items():
                roots[cuts].add(root)
        return round(
            sum(
                self._cycles(site, saved)
                for cuts, cover in self._covers.items()
                if roots[cuts]
                for site, _, saved in cover.copy().choose(
                    sorted(roots[cuts], key=lambda each: each.rank), matching
                )
            )
        )

    def _kge(self, chosen: Iterable[Candidate]) -> float:
        def copies(each: Candidate) -> int:
            return max(1, self._core.vector_unit.datapath // each.bits) if each.is_vector else 1

        return sum(copies(each) * each.gates for each in with_twins_merged(chosen)) / 1000

    def _plan(self, budget: float, weight: float, least: float) -> list[Candidate]:
        """Greedily. What a candidate adds seldom grows, so only the leader is ranked again."""
        chosen: list[Candidate] = []

        def added(each: Candidate) -> float:
            return self.saving(frozenset([*chosen, each])) - self.saving(frozenset(chosen))

        def entry(number: int) -> tuple[float, float, int]:
            each = self.candidates[number]
            kge = max(_LEAST_KGE, self._kge([*chosen, each]) - self._kge(chosen))
            return -added(each) / kge**weight, kge, number

        def fits(each: Candidate) -> bool:
            more = [*chosen, each]
            return self._kge(more) <= budget and len(with_twins_merged(more)) <= _MOST_CHOSEN

        heap = sorted(entry(number) for number, each in enumerate(self.candidates) if fits(each))
        while heap:
            each = self.candidates[number := heapq.heappop(heap)[2]]
            if not fits(each) or added(each) < least:
                continue
            if heap and entry(number) > heap[0]:
                heapq.heappush(heap, entry(number))
            else:
                chosen.append(each)
        # A later choice may have left an earlier one with nothing to do.
        for each in chosen[:]:
            place = chosen.index(each)
            del chosen[place]
            chosen[place:place] = [each] if added(each) >= least else []
        return chosen

    def plans(self, budget: float, least: float) -> list[Sequence[Candidate]]:
        """Each is a set within about that budget, whose members each save `least` cycles."""
        plans = filter(None, (self._plan(budget, weight, least) for weight in _WEIGHTS_OF_AREA))
        ordered = sorted(plans, key=lambda plan: (-self.saving(frozenset(plan)), self._kge(plan)))
        return [*map(with_twins_merged, ordered)]
