"""Chooses among a function's sites, which overlap. The one that saves most goes first."""

import heapq
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from copy import copy
from itertools import count

from snowrv.build.selection.cuts import Cuts, Site
from snowrv.build.selection.graph import CUSTOM, Node
from snowrv.build.selection.matching import Match, Shape


class Cover:
    def __init__(self, cuts: Cuts) -> None:
        self.graph, self._cuts, self._uses = cuts.graph, cuts, Counter[Node]()
        self.replaced: dict[Node, Node] = {}
        self.chosen: dict[Node, tuple[Site, Match]] = {}  # by the instruction's result
        for node, uses in cuts.graph.outside_uses.items():
            self._use([node] * uses, 1)

    def copy(self) -> "Cover":
        other = copy(self)
        other._uses, other.replaced = self._uses.copy(), self.replaced.copy()
        other.chosen = self.chosen.copy()
        return other

    def _needs(self, node: Node) -> Iterable[Node]:
        return [self.replaced[node]] if node in self.replaced else node.operands

    def _use(self, nodes: Iterable[Node], step: int) -> list[Node]:
        """Counts a use more or less of each. Gives all that thereby come alive, or die."""
        changed, waiting, uses = [], [*nodes], self._uses
        while waiting:
            node = waiting.pop()
            uses[node] += step
            if uses[node] == (step > 0):
                changed.append(node)
                waiting += self._needs(node)
        return changed

    def is_live(self, node: Node) -> bool:
        return self._uses[node] > 0

    @property
    def roots(self) -> list[Node]:
        """The statements whose values are needed."""
        needed = (each for each in self._uses if self.is_live(each) and each.text and each.operands)
        return sorted(needed, key=lambda each: each.rank)

    def _replacement(self, site: Site) -> Node:
        result = self._cuts.result_of(site)
        return self._cuts.joined(site.root, (*site.others, result), True) if site.others else result

    def _cost(self, nodes: Iterable[Node], root: Node) -> float:
        """For each run of the root. Another block of its loop is taken to run half as often."""
        assert root.block
        return sum(
            (1 if node.operator == CUSTOM else node.cost) * (1 if node.block is root.block else 0.5)
            for node in nodes
            if node not in self.replaced and node.block and node.block.loop is root.block.loop
        )

    def saving(self, site: Site) -> float:
        """In instructions, as things stand."""
        root, new = site.root, [self._replacement(site)]
        added, removed = self._use(new, 1), self._use(root.operands, -1)
        self._use(root.operands, 1)
        self._use(new, -1)
        # The compiler would have folded these into addresses, or stepped them in place of others.
        stepped = sum(each.is_strided and bool(each.operands) for each in site.leaves)
        return self._cost([root, *removed], root) - self._cost(added, root) - stepped

    def _replace(self, site: Site, match: Match) -> list[Node]:
        added = self._use([new := self._replacement(site)], 1)
        self._use(site.root.operands, -1)
        self.replaced[site.root], self.chosen[self._cuts.result_of(site)] = new, (site, match)
        return added

    def choose(
        self, roots: Iterable[Node], matching: Callable[[Site], Match | None]
    ) -> Iterator[tuple[Site, Match, float]]:
        """With what each saves. One that saves nothing is used only for exactly its own job."""
        heap: list[tuple[float, int, int, Site, Match]] = []
        order = count()

        def saving(site: Site, match: Match) -> float:
            extended = (each for each in site.leaves if match.extension and each.cost)
            return self.saving(site) - sum(each.bits < 32 for each in extended)

        def offer(site: Site, match: Match) -> None:
            saved = saving(site, match)
            if saved > 0 or (
                saved == 0 and match.is_exact(Shape.of(site)) and not match.immediates
            ):
                heapq.heappush(heap, (-saved, -site.cut.rank[0], next(order), site, match))

        def offer_all(nodes: Iterable[Node]) -> None:
            for node in nodes:
                for site in self._cuts.sites(node) if node not in self.replaced else ():
                    if match := matching(site):
                        offer(site, match)

        offer_all(roots)
        while heap:
            promised, _, _, site, match = heapq.heappop(heap)
            if not self.is_live(site.root) or site.root in self.replaced:
                continue
            if (saved := saving(site, match)) < -promised:
                offer(site, match)
            else:
                offer_all(self._replace(site, match))
                yield site, match, saved
