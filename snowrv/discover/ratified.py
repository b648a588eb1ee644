"""Which ratified instructions do a candidate's job. The simulator says what each computes."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from random import Random

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.kernels import build_kernel
from snowrv.build.selection.expressions import Expression, constant, given
from snowrv.build.selection.operators import mask
from snowrv.discover.candidates import Candidate
from snowrv.measure.point import Point
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.decoding import Pattern, decode_table
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.fields import FIELDS
from snowrv.spec.isa.loading import built_in_isa
from snowrv.spec.timing import standard_extensions
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import whole_program

_CASES = 256
_MULTIPLIER = 0x9E3779B97F4A7C15  # of the digest of an instruction's results
_FIRST, _SECOND, _RESULT = 10, 11, 12  # the registers
_MOST_IMMEDIATE_BITS = 6


@dataclass(frozen=True)
class Equivalent:
    instruction: str
    extension: str
    is_whole: bool  # or else it does only a part of the job


def _cases(bits: int) -> list[tuple[int, int]]:
    random = Random(bits)
    more = [(random.getrandbits(bits), random.getrandbits(bits)) for _ in range(_CASES)]
    return [*zip(given(0, bits).samples, given(1, bits).samples, strict=True), *more][:_CASES]


def _digest(results: Iterable[int]) -> int:
    digest = 0
    for each in results:
        digest = (digest * _MULTIPLIER + each) & mask(64)
        digest ^= digest >> 32
    return digest


def _words(pattern: Pattern, is_vector: bool) -> list[int]:
    """For each value of its immediate, if it takes one or two plain registers and gives one."""
    operands, names = pattern.operands, ("vs2", "vs1", "vd") if is_vector else ("rs1", "rs2", "rd")
    numbers = {
        FIELDS[name].low: it for name, it in zip(names, (_FIRST, _SECOND, _RESULT), strict=True)
    }
    registers = (*operands.results, *operands.sources)
    is_plain = all(
        (each.width, each.base, each.size, each.span)
        == (5, 0, 0, "scaled" if is_vector else "scalar")
        for each in registers
    )
    lows = [each.low for each in registers]
    has_shape = lows[:1] == [FIELDS["rd"].low] and lows[1:] and len({*lows}) == len(lows)
    if operands.memory or not is_plain or not has_shape or not {*lows} <= {*numbers}:
        return []
    fixed = FIELDS["vm"].mask if is_vector else 0
    word = pattern.match | fixed | sum(numbers[low] << low for low in lows) & ~pattern.mask
    taken = pattern.mask | fixed | sum(31 << low for low in lows)
    free, words = [1 << at for at in range(32) if not taken >> at & 1], [word]
    for bit in free[:_MOST_IMMEDIATE_BITS]:
        words += [each | bit for each in words]
    return [] if free[_MOST_IMMEDIATE_BITS:] else words


def _printed(file: Path, xlen: int, first: int) -> list[int]:
    """The digests from that instruction on, up to the first that traps."""
    core = load_core("inorder", {"xlen": xlen})
    kernel = whole_program(
        [file], core, invocation=Invocation(file.parent, arguments=(str(first),))
    )
    calls = plan_calls(point := Point(kernel, core))
    outcome = simulator().run(build_kernel(point.kernel), core, calls, 0)
    halves = (line.split() for line in outcome.effects.stdout.splitlines())
    return [int(high, 16) << 32 | int(low, 16) for high, low in halves]


@cache
def _by_digest(xlen: int, bits: int, is_vector: bool) -> dict[int, str]:
    ratified = {name for members in standard_extensions().values() for name in members}
    forms = [
        (pattern.mnemonic, word)
        for pattern in sorted(decode_table(built_in_isa(), xlen), key=lambda each: each.mnemonic)
        if pattern.mnemonic in ratified
        for word in _words(pattern, is_vector)
    ]
    source = render_file(
        Path(__file__).parent / "templates/ratified.c.j2",
        bits=bits,
        is_vector=is_vector,
        cases=_cases(bits),
        multiplier=_MULTIPLIER,
        words=[word for _, word in forms],
        registers=(_FIRST, _SECOND, _RESULT),
    )

    def build(folder: Path) -> None:
        (file := folder / "ratified.c").write_text(source, "utf-8")
        found, first = dict[int, str](), 0
        while first < len(forms):
            for digest in _printed(file, xlen, first):
                found.setdefault(digest, forms[first][0])
                first += 1
            # One that traps is for another XLEN or SEW, or has passed its last immediate.
            trapped = forms[first][0] if first < len(forms) else ""
            first += sum(name == trapped for name, _ in forms[first:])
        (folder / "digests.json").write_text(json.dumps([*found.items()]), "utf-8")

    folder = cached(
        "ratified", [source, str(xlen), simulator().prepare(built_in_isa()).versions], build
    )
    return dict(json.loads((folder / "digests.json").read_bytes()))


def _doing(function: Expression, candidate: Candidate, xlen: int) -> str | None:
    inputs, bits = [each.number for each in function.inputs], candidate.bits
    if function.bits != bits or not 0 < len(inputs) <= 2:
        return None
    known, columns = _by_digest(xlen, bits, candidate.is_vector), [*zip(*_cases(bits), strict=True)]
    for order in permutations(inputs):
        operands = [columns[order.index(n) if n in order else 0] for n in range(candidate.sources)]
        if name := known.get(_digest(function.results(operands))):
            return name
    return None


def _parts(twin: Expression) -> Iterator[Expression]:
    """Those that are more than one operation, and what it is when one source is zero."""
    alone = (twin.replacing({each: constant(0, each.bits)}) for each in twin.inputs)
    for part in (*twin.parts(), *alone):
        if sum(bool(each.operands) for each in part.parts()) > 2:
            yield part


def equivalents(candidate: Candidate, xlen: int) -> list[Equivalent]:
    whole = {twin: _doing(twin, candidate, xlen) for twin in candidate.twins}
    parts = (part for twin in whole if not whole[twin] for part in _parts(twin))
    names = filter(None, [*whole.values(), *(_doing(each, candidate, xlen) for each in parts)])

    def smallest_extension(name: str) -> str:
        having = {key: members for key, members in standard_extensions().items() if name in members}
        return min(having, key=lambda key: len(having[key])).capitalize()

    return [Equivalent(it, smallest_extension(it), all(whole.values())) for it in sorted({*names})]
