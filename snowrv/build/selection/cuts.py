"""The ways in which each value is a function of a few earlier ones, which are called its leaves."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, reduce
from itertools import combinations
from operator import or_

from snowrv.build.selection.costs import cost_of_terms, is_immediate, is_strided
from snowrv.build.selection.expressions import Expression, apply, constant, from_leaves, given
from snowrv.build.selection.graph import CUSTOM, OPAQUE, Graph, Node
from snowrv.build.selection.operators import ASSOCIATIVE, TABLE

Leaves = frozenset[Node]

_MOST_OPERATIONS = 400  # in one cut
# For each number of leaves a value keeps only so many cuts, which bounds the work on any block.
_SMALLEST, _LARGEST = 7, 3
_MOST_GROUPS, _MOST_JOINED = 48, 8  # of a sum's terms, by their leaves
_REGISTER_BITS = (8, 16, 32, 64)


@dataclass(frozen=True, eq=False)
class Cut:
    node: Node
    leaves: Leaves
    parts: Sequence["Cut"] = ()  # one for each operand, unless the node is a leaf
    lines: int = 0  # a mask of the statements inside it

    @cached_property
    def rank(self) -> tuple[int, list[tuple[int, int]]]:
        return self.lines.bit_count(), sorted(each.rank for each in self.leaves)


@dataclass(frozen=True, eq=False)
class Site:
    """A place for one instruction. It computes the root, or the root's terms but for `others`."""

    root: Node
    cut: Cut
    leaves: Sequence[Node]  # in the order of the expression's inputs
    expression: Expression
    others: Sequence[Node] = ()


def _result_of(site: Site) -> Node:
    kind = site.root.kind
    return Node(CUSTOM, kind.of(kind.bits) if site.others else kind, site.leaves, site.root.origin)


class Cuts:
    def __init__(self, graph: Graph, most_scalars: int, most_vectors: int) -> None:
        """The limits are on the number of leaves."""
        self.graph, self._most = graph, (most_scalars, most_vectors)
        self._cuts: dict[Node, list[Cut]] = {}
        self._expressions: dict[tuple[Node, ...], dict[Cut, Expression]] = defaultdict(dict)
        self.sites, self.joined = cache(self._sites), cache(self._joined)
        self.result_of = cache(_result_of)

    def _joined(self, like: Node, terms: tuple[Node, ...], is_whole: bool = False) -> Node:
        """The same associative operation, on other terms."""
        if len(terms) == 1 and not is_whole:
            return terms[0]
        node = Node(
            like.operator, like.kind if is_whole else like.kind.of(like.bits), terms, like.origin
        )
        node.is_strided = is_strided(node)
        node.cost = cost_of_terms(node, self.graph.module.xlen)
        return node

    def _as_leaf(self, node: Node, user: Node) -> list[Cut]:
        """A constant is one only where it would be in a register anyway."""
        widest = 64 if node.kind.lanes else self.graph.module.xlen
        is_addresses = node.kind.is_pointer and node.kind.lanes
        fits = node.bits in _REGISTER_BITS and node.bits <= widest and not is_addresses
        is_unwritten = not node.text and node.operator in ("select", TABLE)  # a part of a choice
        is_wanted = not is_unwritten and (user.operator == "mul" or not is_immediate(node))
        return [Cut(node, Leaves([node]))] if fits and is_wanted else []

    def _choices(self, node: Node, user: Node) -> list[Cut]:
        return [*self._as_leaf(node, user), *self._cuts[node]]

    def _over(self, node: Node, parts: Sequence[Cut]) -> Cut:
        line = node.rank[0] - self.graph.function.lines.start
        lines = reduce(or_, (part.lines for part in parts), 1 << line)
        return Cut(node, Leaves().union(*(part.leaves for part in parts)), parts, lines)

    def _kept(self, cuts: Iterable[Cut]) -> list[Cut]:
        by_count = defaultdict[int, dict[Leaves, Cut]](dict)
        for cut in sorted(cuts, key=lambda each: each.rank):
            if cut.rank[0] <= _MOST_OPERATIONS:
                by_count[len(cut.leaves)][cut.leaves] = cut
        kept = (sorted(each.values(), key=lambda cut: cut.rank) for each in by_count.values())
        return [cut for cuts in kept for cut in cuts[:_SMALLEST] + cuts[_SMALLEST:][-_LARGEST:]]

    def _products(self, node: Node, most: int) -> Iterator[Cut]:
        partial: dict[Leaves, tuple[Cut, ...]] = {Leaves(): ()}
        for operand in node.operands:
            choices = self._choices(operand, node)
            partial = {
                leaves: (*parts, choice)
                for earlier, parts in partial.items()
                for choice in choices
                if len(leaves := earlier | choice.leaves) <= most
            }
        return (self._over(node, parts) for parts in partial.values())

    def _groups(self, node: Node, most: int) -> Iterator[tuple[list[Cut], tuple[Node, ...]]]:
        """Cuts of the terms that depend only on the same few leaves, and the other terms."""
        by_leaves = defaultdict[Leaves, dict[int, Cut]](dict)
        for place, term in enumerate(node.operands):
            for choice in self._choices(term, node):
                by_leaves[choice.leaves][place] = choice
        constants = by_leaves.pop(Leaves(), {})

        @cache
        def within(leaves: Leaves) -> dict[int, Cut]:
            ordered = sorted(leaves, key=lambda each: each.rank)
            subsets = (each for n in range(most) for each in combinations(ordered, n + 1))
            return reduce(or_, (by_leaves.get(Leaves(each), {}) for each in subsets))

        def largest(choices: Iterable[Leaves], count: int) -> list[Leaves]:
            def size(leaves: Leaves) -> tuple[int, int]:
                parts = within(leaves).values()
                return -len(parts), -sum(each.rank[0] for each in parts)

            return sorted(dict.fromkeys(choices), key=size)[:count]

        found = largest(by_leaves, _MOST_GROUPS)
        alone = largest((each for each in by_leaves if len(each) < most), _MOST_JOINED)
        for count in range(2, most + 1):
            unions = (Leaves().union(*each) for each in combinations(alone, count))
            found += largest((each for each in unions if len(each) <= most), _MOST_GROUPS)
        for leaves in dict.fromkeys(found):
            for group in [within(leaves), *([within(leaves) | constants] if constants else [])]:
                others = (it for place, it in enumerate(node.operands) if place not in group)
                yield [group[place] for place in sorted(group)], (*others,)

    def _whole(self, node: Node) -> Iterator[Cut]:
        """The terms that a group leaves out may be one more leaf."""
        most = self._most[bool(node.kind.lanes)]
        if node.operator not in ASSOCIATIVE or len(node.operands) <= 2:
            yield from self._products(node, most)
            return
        for parts, others in self._groups(node, most):
            if not others:
                yield self._over(node, parts)
            elif len(self._over(node, parts).leaves) < most:
                for rest in self._as_leaf(self.joined(node, others), node):
                    yield self._over(node, [*parts, rest])

    def _found(self, node: Node) -> list[Cut]:
        if node.is_constant:
            return [Cut(node, Leaves())]
        if node.operator in (OPAQUE, CUSTOM):
            return []
        cuts = self._whole(node)
        if node.origin and node.origin.statement.opcode == "phi":
            # What one side computes is not there if the other side ran.
            sides = self.graph.diamonds[node.origin.block].sides
            cuts = (it for it in cuts if not any(leaf.block in sides for leaf in it.leaves))
        return [*cuts]

    def _site(self, root: Node, cut: Cut, others: Sequence[Node] = ()) -> Site:
        leaves = tuple(sorted(cut.leaves, key=lambda each: each.rank))
        made = self._expressions[leaves]
        for part in from_leaves(cut, lambda each: each.parts, made):
            node, operands = part.node, [made[each] for each in part.parts]
            if operands:
                made[part] = apply(node.operator, node.bits, *operands, entries=node.entries)
            elif part.leaves:
                made[part] = given(leaves.index(node), node.bits)
            else:
                made[part] = constant(node.number, node.bits)
        return Site(root, cut, leaves, made[cut], others)

    def _sites(self, root: Node) -> list[Site]:
        for node in from_leaves(root, lambda each: each.operands, self._cuts):
            self._cuts[node] = self._kept(self._found(node))
        if root.operator not in ASSOCIATIVE or len(root.operands) <= 2:
            return [self._site(root, cut) for cut in self._cuts[root] if cut.leaves]
        sites = [self._site(root, cut) for cut in self._found(root) if cut.leaves]
        for parts, others in self._groups(root, self._most[bool(root.kind.lanes)]):
            if parts[1:] and others:
                some = self.joined(root, tuple(each.node for each in parts))
                sites.append(self._site(root, self._over(some, parts), others))
        return sites
