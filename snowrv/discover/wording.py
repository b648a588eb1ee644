"""The sentences of an answer."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path

from snowrv.build.program import Replacement
from snowrv.build.selection import operators
from snowrv.build.selection.expressions import Expression
from snowrv.discover.candidates import Candidate
from snowrv.discover.ratified import Equivalent
from snowrv.discover.wiring import matrix_of
from snowrv.measure.profile import Profile
from snowrv.measure.record import Record

_MOST_LINES, _MOST_WORDS = 12, 3
_LEAST_LOOP = 0.05  # its share of the cycles, to be worth naming

# A word for a name, the operators that it stands for, and a verb. Minor ones seldom need saying.
_MAIN = {
    "lookup": ([operators.TABLE], "looks up a table"),
    "mul": (["mul"], "multiplies"),
    "add": (["add"], "adds"),
    "xor": (["xor"], "XORs"),
    "select": (["select"], "selects"),
    "rotate": (operators.FUNNELS, "rotates"),
    "clamp": (operators.EXTREMES, "clamps"),
    "divide": (operators.DIVISIONS, "divides"),
    "count": (operators.COUNTS, "counts bits"),
    "swap": (operators.REVERSALS, "reverses"),
}
_MINOR = {
    "shift": (operators.SHIFTS, "shifts"),
    "mask": (["and", "trunc"], "masks"),
    "join": (["or"], "joins bits"),
    "test": (operators.COMPARISONS, "compares"),
    "sign": (["neg", "abs", "sext"], "works on a sign"),
}
_VERBS = {word: verb for word, (_, verb) in (_MAIN | _MINOR).items()}
_VERBS |= {"linear": "XORs bits together", "permute": "moves bits", "compute": "computes"}


def _listed(items: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(items[:-1]), items[-1]]))


def words_for(function: Expression) -> list[str]:
    """What it mainly does, in order."""

    def used(table: Mapping[str, tuple[Sequence[str], str]]) -> list[str]:
        words = {operator: word for word, (names, _) in table.items() for operator in names}
        found = (words[each.operator] for each in function.parts() if each.operator in words)
        return [*dict.fromkeys(found)]

    if matrix := matrix_of(function):
        under = [word for each in matrix.columns if each.operands for word in words_for(each)]
        return [*under, "linear" if matrix.gates else "permute"][-_MOST_WORDS:]
    return used(_MAIN if used(_MAIN)[1:] else _MAIN | _MINOR)[-_MOST_WORDS:] or ["compute"]


def synopsis(candidate: Candidate) -> str:
    text, twins = _listed([_VERBS[it] for it in words_for(candidate.function)]), candidate.twins
    ways = f", in one of {len(twins)} ways that the immediate picks" if twins[1:] else ""
    return f"{text[0].upper()}{text[1:]}{ways}."


def origins(lines: Sequence[Replacement]) -> str:
    numbers = defaultdict[str, list[str]](list)
    for each in [it for it in lines if it.line][:_MOST_LINES]:
        numbers["".join(filter(str.isprintable, Path(each.file).name))].append(str(each.line))
    places = [f"{file}:{', '.join(own)}" for file, own in numbers.items()]
    more = ["elsewhere"] if len(lines) > sum(map(len, numbers.values())) else []
    return f"From {_listed([*places, *more])}."


def ratified(equivalents: Sequence[Equivalent]) -> Iterator[str]:
    by_kind = defaultdict[tuple[str, bool], list[str]](list)
    for each in equivalents:
        by_kind[each.extension, each.is_whole].append(each.instruction)
    for (extension, is_whole), names in by_kind.items():
        job = f"{'do' if names[1:] else 'does'} {'this' if is_whole else 'part of this'}"
        yield f"{extension}'s {_listed(sorted(names))} already {job}."


def limits(record: Record, profile: Profile) -> Iterator[str]:
    """What the program's cycles now go to."""
    name, cost = next(iter(record.functions.items()))
    yield f"{name} takes {cost.cycles / record.cycles:.0%} of the cycles."
    if (hottest := profile.hottest_loop) and hottest[1].cycles >= _LEAST_LOOP * record.cycles:
        function, loop = hottest
        bound = f", and its bound is {loop.bound:.1f}, by {loop.bound_by}" if loop.bound else ""
        taken = f"The hottest loop, in {function}, takes {loop.cycles / record.cycles:.0%}."
        yield f"{taken} An iteration takes {loop.pace:.1f} cycles{bound}."

    def share(*classes: str) -> str:
        count = sum(number for each, number in record.mix.items() if each.endswith(classes))
        return f"{count / record.instructions:.0%}"

    yield (
        f"Of its instructions, {share('load', 'store')} are loads or stores, and "
        f"{share('branch', 'jump')} branches or jumps."
    )
    cause, stalled = max(record.stalls, key=record.stalls.__getitem__), sum(record.stalls.values())
    yield f"It stalls in {stalled / record.cycles:.0%} of the cycles. The main cause is: {cause}."
