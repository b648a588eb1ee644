"""Moves an independent instruction between a selected one and the first use of its result.

A stock compiler takes inline assembly to have no latency, and so often uses its result at once.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from snowrv.spec.isa.fields import SCALAR_NAMES

_REACH = 12  # the furthest that an instruction moves
_REGISTER = re.compile(rf"(?<=[\s,(])(?:{'|'.join(SCALAR_NAMES[1:])})(?=[,)]|$)")
_COMPUTES = re.compile(
    r"(add|sub|and|x?n?or|s[lr][la]|ro[lr]|slt|sh\dadd|mul|clmul|m(in|ax)|b(clr|ext|inv|set)|"
    r"c[lt]z|cpop|rev8|[sz]ext|czero|lui|li|mv|not|neg|s(eq|ne|gt)z)[\w.]*\s"
)
_LOAD, _STORE = re.compile(r"l[bhwd]u?\s"), re.compile(r"s[bhwd]\s")
_CUSTOM = re.compile(r"\.insn r(?!.*\bv\d)")
_UNSEEN = re.compile(r"$|\.loc\s|\.file\s|\.Ltmp\d+:")  # it stays with the next instruction
_SELECTED = "selected"  # a comment in the inline assembly, which tells it from the user's own
SELECTED_MARK = f"# {_SELECTED}"


@dataclass(frozen=True)
class _Step:
    lines: Sequence[str]
    reads: frozenset[str]
    writes: frozenset[str] = frozenset()  # an access writes memory, so that accesses keep order
    is_slow: bool = False  # whether the next instruction would wait for its result
    is_custom: bool = False
    is_fixed: bool = False

    def may_pass(self, other: "_Step") -> bool:
        shared = self.writes & (other.reads | other.writes) or other.writes & self.reads
        return not (shared or self.is_fixed or other.is_fixed)


def _step(lines: Sequence[str], code: str, is_ours: bool) -> _Step:
    registers = _REGISTER.findall(code)
    is_custom, is_load = bool(is_ours and _CUSTOM.match(code)), bool(_LOAD.match(code))
    if _STORE.match(code) and "(" in code:
        return _Step(lines, frozenset(registers), frozenset(["memory"]))
    is_known = is_custom or (is_load and "(" in code) or _COMPUTES.match(code)
    if not is_known or not registers or registers[0] == "sp" or re.search(r"^\S+\s+zero|;", code):
        return _Step(lines, frozenset(registers), is_fixed=True)
    writes = frozenset([registers[0], *(["memory"] if is_load else [])])
    # A custom instruction may read its destination too.
    reads = frozenset(registers if is_custom else registers[1:])
    return _Step(lines, reads, writes, is_custom or is_load, is_custom)


def _steps(assembly: str) -> Iterator[_Step]:
    lines, is_inline, is_ours = list[str](), False, False
    for line in assembly.splitlines():
        lines.append(line)
        code, _, comment = (part.strip() for part in line.partition("#"))
        is_inline = comment == "APP" or (is_inline and comment != "NO_APP")
        is_ours = is_inline and (is_ours or comment == _SELECTED)
        if not _UNSEEN.match(code):
            yield _step(lines, code if is_ours or not is_inline else "", is_ours)
            lines = []
    yield _Step(lines, frozenset(), is_fixed=True)


def _waits(first: _Step, second: _Step) -> bool:
    return first.is_slow and bool(first.writes & second.reads)


def _stalls(steps: Sequence[_Step]) -> int:
    return sum(_waits(*pair) for pair in pairwise(steps))


def _moves(steps: list[_Step], custom: int) -> Iterator[list[_Step]]:
    """Each other order in which one instruction has moved, the nearest first."""
    for distance in range(1, _REACH):
        pairs = [(custom + 1 + distance, custom + 1), (custom - distance, custom)]
        pairs += [(custom, custom - distance), (custom + 1, custom + 1 + distance)]
        for source, target in pairs:
            low, high = sorted((source, target))
            if low > 0 and high < len(steps) - 1:
                rest = [*steps[:source], *steps[source + 1 :]]
                if all(map(steps[source].may_pass, rest[low:high])):
                    yield [*rest[:target], steps[source], *rest[target:]]


def with_stalls_filled(assembly: str) -> str:
    steps = [*_steps(assembly)]
    for at in range(len(steps) - 1):
        if steps[at].is_custom and _waits(steps[at], steps[at + 1]):
            near = slice(max(0, at - _REACH - 1), at + _REACH + 2)
            orders = _moves(steps[near], at - near.start)
            better = (each for each in orders if _stalls(each) < _stalls(steps[near]))
            steps[near] = next(better, steps[near])
    return "\n".join([*(line for step in steps for line in step.lines), ""])
