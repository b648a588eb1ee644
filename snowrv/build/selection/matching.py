"""Finds the instructions that compute a site's function: by its samples, and then by a proof."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import islice, product

from snowrv.build.selection.cuts import Site
from snowrv.build.selection.expressions import Expression, Numbers, constant, given, resized
from snowrv.build.selection.operators import signed
from snowrv.build.selection.proofs import are_equal

_MOST_GUESSES = 64  # at the values of immediates that have too many to try them all
_MOST_PROOFS = 4  # for one site


@dataclass(frozen=True)
class Source:
    bits: int
    is_vector: bool = False


@dataclass(frozen=True, eq=False)
class Pattern:
    """An instruction's function. Its inputs are its sources, and then any immediates left open."""

    name: str
    sources: tuple[Source, ...]
    function: Expression
    immediates: Numbers = ()
    open_immediates: tuple[range, ...] = ()

    @property
    def is_vector(self) -> bool:
        return any(each.is_vector for each in self.sources)


@dataclass(frozen=True)
class Shape:
    """Of a site."""

    leaves: Numbers  # their widths
    result: int
    is_vector: bool

    @classmethod
    def of(cls, site: Site) -> "Shape":
        widths = tuple(each.bits for each in site.leaves)
        return cls(widths, site.root.bits, bool(site.root.kind.lanes))


@dataclass(frozen=True)
class Match:
    pattern: Pattern
    immediates: Numbers
    leaves: tuple[int | None, ...]  # which one each source gets; with none, it gets zero
    extension: str  # of a leaf that is narrower than its source: zext, sext, or "" for any

    def on(self, leaves: Sequence[Expression], bits: int) -> Expression:
        """The result, as a site of that width would use it. A condition tests all of it."""
        pattern, arguments = self.pattern, []
        for source, leaf in zip(pattern.sources, self.leaves, strict=True):
            value = constant(0, source.bits) if leaf is None else leaves[leaf]
            arguments.append(resized(value, source.bits, self.extension))
        arguments += [constant(each, 32) for each in self.immediates if pattern.open_immediates]
        result = pattern.function.of(arguments)
        return result if bits == 1 else resized(result, bits)

    def is_exact(self, shape: Shape) -> bool:
        """Whether the site needs all that the instruction does."""
        widths = [None if each is None else shape.leaves[each] for each in self.leaves]
        is_whole = widths == [each.bits for each in self.pattern.sources]
        return (
            is_whole
            and len(widths) == len(shape.leaves)
            and shape.result == self.pattern.function.bits
        )


def matches_for(
    pattern: Pattern, shape: Shape, immediates: Numbers
) -> Iterator[tuple[Match, Expression]]:
    """Every way to give it a site's leaves, with what it would then compute."""

    def fits(bits: int, room: int) -> bool:
        return bits == room if shape.is_vector else bits <= room

    if shape.is_vector != pattern.is_vector or not fits(shape.result, pattern.function.bits):
        return
    leaves = [given(number, bits) for number, bits in enumerate(shape.leaves)]
    choices = [
        [*(each.number for each in leaves if fits(each.bits, source.bits)), None]
        for source in pattern.sources
    ]
    for order in sorted(product(*choices), key=lambda each: -each.count(None)):
        if len({*order} - {None}) == len(leaves):
            pairs = zip(order, pattern.sources, strict=True)
            is_narrow = any(at is not None and leaves[at].bits < it.bits for at, it in pairs)
            for extension in ("zext", "sext") if is_narrow else ("",):
                match = Match(pattern, immediates, order, extension)
                yield match, match.on(leaves, shape.result)


def _guesses(pattern: Pattern, expression: Expression) -> Iterator[Numbers]:
    """An immediate shows in the program as a constant, a mask or an opposite shift."""
    numbers = {0}
    for part in (each for each in expression.parts() if each.is_constant):
        number, bits = part.number, part.bits
        numbers |= {number, signed(number, bits), -signed(number, bits), bits - number}
        numbers |= {number.bit_length(), number.bit_length() - 1, number // 8}
    choices = (sorted(filter(each.__contains__, numbers)) for each in pattern.open_immediates)
    return islice(product(*choices), _MOST_GUESSES)


def _ignores_high_bits(match: Match, shape: Shape) -> bool:
    """Whether narrow leaves may be passed with anything above them."""
    wide = [given(number, 64) for number in range(len(shape.leaves))]
    narrow = [resized(each, bits) for each, bits in zip(wide, shape.leaves, strict=True)]
    return are_equal(match.on(wide, shape.result), match.on(narrow, shape.result))


class Matcher:
    def __init__(self, patterns: Sequence[Pattern], xlen: int) -> None:
        self._fixed = tuple(each for each in patterns if not each.open_immediates)
        self._open = [each for each in patterns if each.open_immediates]
        self._xlen = xlen
        self._index, self._proved = cache(self._by_samples), cache(self._proved_for)

    def _by_samples(
        self, shape: Shape, patterns: tuple[Pattern, ...], guess: Numbers = ()
    ) -> dict[Numbers, list[tuple[Match, Expression]]]:
        found = defaultdict(list)
        for pattern in patterns:
            for match, computed in matches_for(pattern, shape, guess or pattern.immediates):
                found[computed.samples].append((match, computed))
        return dict(found)

    def _agreeing(self, shape: Shape, expression: Expression) -> list[tuple[Match, Expression]]:
        indexes = [self._index(shape, self._fixed)]
        indexes += (
            self._index(shape, (pattern,), guess)
            for pattern in self._open
            for guess in _guesses(pattern, expression)
        )
        likely = [each for index in indexes for each in index.get(expression.samples, ())]
        return sorted(likely, key=lambda each: not each[0].is_exact(shape))

    def likely(self, site: Site) -> list[Match]:
        """By their samples alone, which will do for an estimate."""
        agreeing = self._agreeing(Shape.of(site), site.expression)
        return [replace(match, extension="") for match, _ in agreeing]

    def _proved_for(self, shape: Shape, expression: Expression) -> list[Match]:
        proved = []
        for match, computed in self._agreeing(shape, expression)[:_MOST_PROOFS]:
            if are_equal(resized(expression, computed.bits), computed):
                if match.extension and _ignores_high_bits(match, shape):
                    proved.append(replace(match, extension=""))
                elif all(
                    each.bits <= self._xlen or each.is_vector for each in match.pattern.sources
                ):
                    proved.append(match)
        return proved

    def __call__(self, site: Site) -> Match | None:
        """A vector instruction's scalar source needs a leaf that is the same in every lane."""
        for match in self._proved(Shape.of(site), site.expression):
            pairs = zip(match.pattern.sources, match.leaves, strict=True)
            shared = (site.leaves[at] for it, at in pairs if at is not None and not it.is_vector)
            if all(each.is_constant or each.scalar or not each.kind.lanes for each in shared):
                return match
        return None
