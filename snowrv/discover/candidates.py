"""The functions that a program's hot sites compute, as instructions that fit the core's ports."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import permutations

from snowrv.build.selection.cuts import Site
from snowrv.build.selection.expressions import Expression, given, resized
from snowrv.build.selection.graph import Node
from snowrv.discover import areas
from snowrv.discover.terms import is_writable
from snowrv.discover.twins import merged, outline

_MOST_FORMS = 500  # that are looked at closely
_MOST_BY_SAVING, _MOST_BY_PLACE, _MOST_CANDIDATES = 60, 80, 220
_MOST_TWINS = 8  # that an immediate picks among
_UNSHARED_AREA = 0.7  # the most of its own area that a twin may add


@dataclass(frozen=True)
class Candidate:
    twins: tuple[Expression, ...]  # one for each value of its immediate, if it has one
    is_vector: bool

    @property
    def bits(self) -> int:
        return self.twins[0].bits

    @property
    def sources(self) -> int:
        return len(self.twins[0].inputs)

    @cached_property
    def function(self) -> Expression:
        return merged(self.twins, self.sources) if self.twins[1:] else self.twins[0]

    @cached_property
    def family(self) -> tuple[int, bool]:
        return outline(self.twins[0]), self.is_vector

    @cached_property
    def gates(self) -> float:
        """Of one copy of its unit, roughly."""
        return areas.gates(self.function)


def _order(form: Expression) -> tuple[list[int], int, int]:
    """The source on which most is done alone comes first."""
    alone = Counter(part.inputs[0] for part in form.parts() if len(part.inputs) == 1)
    return [-alone[each] for each in form.inputs], outline(form), form.rank


def _as_instruction(expression: Expression, is_vector: bool) -> Candidate | None:
    """With whole registers for operands, in an order that its twins will have too."""
    widths = {expression.bits, *(each.bits for each in expression.inputs)}
    bits = max(widths) if is_vector else max(32, *widths)
    if not is_writable(expression) or (is_vector and widths != {bits}) or not expression.operands:
        return None
    inputs = expression.inputs
    forms = (
        resized(
            expression.replacing(
                {it: resized(given(n, bits), it.bits) for it, n in zip(inputs, order, strict=True)}
            ),
            bits,
        )
        for order in permutations(range(len(inputs)))
    )
    return Candidate((min(forms, key=_order),), is_vector)


def _constants(twin: Expression) -> list[int]:
    return [each.number for each in twin.parts() if each.is_constant]


@lru_cache(maxsize=16384)
def _joined(one: Candidate, other: Candidate) -> Candidate | None:
    """If they are twins, and would share much of their logic."""
    if one.family != other.family or len(one.twins + other.twins) > _MOST_TWINS:
        return None
    both = Candidate(tuple(sorted(one.twins + other.twins, key=_constants)), one.is_vector)
    return both if both.gates <= one.gates + _UNSHARED_AREA * other.gates else None


def with_twins_merged(candidates: Iterable[Candidate]) -> list[Candidate]:
    found: list[Candidate] = []
    for each in candidates:
        joins = ((at, _joined(earlier, each)) for at, earlier in enumerate(found))
        at, both = next((pair for pair in joins if pair[1]), (len(found), None))
        found[at : at + 1] = [both or each]
    return found


def shortlist(sites: Sequence[tuple[Site, float]]) -> list[Candidate]:
    """Each site comes with the cycles that it would save. Every hot place gets a candidate."""
    forms = Counter[tuple[Expression, bool]]()
    for site, saving in sites:
        forms[site.expression, bool(site.root.kind.lanes)] += round(saving)
    made = {form: _as_instruction(*form) for form, _ in forms.most_common(_MOST_FORMS)}
    savings = Counter[Candidate]()
    for form, candidate in made.items():
        savings.update({candidate: forms[form]} if candidate else {})
    best_at: dict[Node, Candidate] = {}
    for site, _ in sorted(sites, key=lambda pair: -pair[1]):
        if candidate := made.get((site.expression, bool(site.root.kind.lanes))):
            best_at.setdefault(site.root, candidate)
    by_place = [*dict.fromkeys(best_at.values())][:_MOST_BY_PLACE]
    by_saving = (each for each, _ in savings.most_common(_MOST_BY_SAVING))
    leaders = [*by_saving, *by_place]
    families = {each.family for each in leaders}
    twins = [each for each, _ in savings.most_common() if each.family in families]
    return [*dict.fromkeys([*leaders, *twins])][:_MOST_CANDIDATES]
