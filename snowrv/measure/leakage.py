"""Tests whether a kernel's time could depend on its key or its data."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

from pydantic import BaseModel

from snowrv.build.cache import cached
from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.build.kernels import build_kernel
from snowrv.build.program import Program
from snowrv.measure.coverage import constants_in, unreached
from snowrv.measure.store import program_digest, this_machine
from snowrv.measure.timed_call import run_checked
from snowrv.sim.decoding import decode_table
from snowrv.sim.outcome import Report
from snowrv.sim.registry import DEFAULT_SIMULATOR
from snowrv.spec.core import Core, has_vectors
from snowrv.spec.core_files import changed_core
from snowrv.workloads.calls import PLACEMENTS, Call
from snowrv.workloads.catalogue import Kernel
from snowrv.workloads.signature import MESSAGE
from snowrv.workloads.workload import Case, Workload, batch_calls

Work = Sequence[Sequence[int]]  # the sizes in each call; several make a batch
Secrets = tuple[int, int, int]  # a seed, the bits that are kept, and the bits that are flipped
CallMaker = Callable[[tuple[tuple[int, ...], ...], Secrets], list[Call]]

_SHORT: Work = [[13], [77], [0, 64, *range(130, 144)]]
_EACH_OCTAVE: Work = [[size] for bits in range(4, 14) for size in (1 << bits, (3 << bits - 1) + 5)]
_BATCHES: Work = [
    [64] * 33,
    [200] * 17,
    [128] * 16,
    [1100] * 9,
    [40, 576, 40] * 3,
    [3] * 8,
    [700] * 2,
    [1500, 1650],
    [400, 500, 600],
    [90] * 4,
    *(Random(count).sample(range(400), count) for count in (3, 4, 5, 6, 7, 11, 70)),
    [],
]
_THOROUGH: Work = [*([size] for size in range(34)), *_EACH_OCTAVE, *_BATCHES]
_OTHER_VLENS = (128, 512, 1024)
_ONES = -1


class TimingVerdict(BaseModel, frozen=True):
    constant_time: bool
    leak: str | None = None
    unreached: list[str] = []  # where code starts that no input reached, if none showed a leak


class _Secrets(Random):
    """Random bits, of which some are kept and then some are flipped."""

    def __init__(self, seed: int, kept: int, flipped: int) -> None:
        super().__init__(seed)
        self._kept, self._flipped = kept, flipped

    def getrandbits(self, count: int, /) -> int:
        return (super().getrandbits(count) & self._kept ^ self._flipped) % (1 << count)


# With its complement, every bit takes both values. Zeros find what skips work on them.
_SECRETS = ((0, _ONES, 0), (0, _ONES, _ONES), (0, 0, 0), (1, _ONES, 0))


def _calls(workload: Workload, work: Work, random: Random) -> Iterator[Call]:
    """The lengths and the buffers' places are fixed. `random` chooses everything else."""

    def sample(size: int) -> Case:
        unsized = (
            each.name for each in workload.of_kind("in") if each.size is None and not each.elements
        )
        others = [name for name in unsized if name != MESSAGE]
        given: dict[str, bytes | int] = {
            name: random.randbytes(size * (size % 3) // 2) for name in others
        }
        lengths = (each.name for each in workload.of_kind("bits") if each.of == MESSAGE)
        given |= dict.fromkeys(lengths, 8 * size - size % 8)
        given |= {
            each.name: random.randbytes(each.least + size % ((each.size or 0) - each.least + 1))
            for each in workload.signature
            if each.least is not None
        }
        return workload.sample(random, size, **given)

    if not workload.has_message:
        work = [[0], [0] * 3]
    for sizes in (each for each in work if len(each) == 1 or workload.has_batch):
        cases = [sample(size) for size in sizes]
        for placement in PLACEMENTS:
            if len(cases) == 1:
                yield from cases[0].calls(placement)
            else:
                yield from batch_calls(workload, cases, placement)


def _stages(program: Program, core: Core, reached: set[int]) -> Iterator[tuple[Core, Work, bool]]:
    """Each has a core, some work, and whether that is only a search for code not yet reached."""
    yield core, _SHORT, False
    yield core, _THOROUGH, False
    for vlen in _OTHER_VLENS if has_vectors(program.extensions) else ():
        yield changed_core(core, {"vector.vlen": vlen}), _THOROUGH, True
    yield core, [[size] for size in constants_in(program, reached)], True


def _leak(program: Program, one: Report, other: Report) -> str | None:
    """Of two runs that differ only in their secrets."""
    pairs = list(zip(one.calls, other.calls, strict=True))
    if any(a.footprint != b.footprint for a, b in pairs):
        return "a secret chooses a branch, an address, a vector length or a permutation"
    differing = {pc for a, b in pairs for pc, _ in {*a.operands} ^ {*b.operands}}
    for pc in sorted(differing):
        word = program.word_at(pc)
        rows = decode_table(program.isa, program.xlen)
        name = next(row.mnemonic for row in rows if word & row.mask == row.match)
        return f"{name} gets a secret at {program.place_of(pc)}, and neither Zkt nor Zvkt lists it"
    return None


def _test(
    kernel: Kernel, program: Program, core: Core, compiler: str, calls_for: CallMaker
) -> TimingVerdict:
    reached: set[int] = set()
    for tried, work, is_search in _stages(program, core, reached):
        if is_search and not unreached(program, reached):
            break
        first: Report | None = None
        for secrets in _SECRETS:
            calls = calls_for(tuple(map(tuple, work)), secrets)
            report = run_checked(kernel, tried, calls, compiler).report
            if is_search and not first and reached.issuperset(report.reached):
                break
            reached.update(report.reached)
            if leak := _leak(program, first := first or report, report):
                return TimingVerdict(constant_time=False, leak=leak)
    places = map(program.place_of, unreached(program, reached))
    return TimingVerdict(constant_time=True, unreached=list(places))


def _kept_verdict(kernel: Kernel, core: Core, compiler: str, calls_for: CallMaker) -> TimingVerdict:
    program, workload = build_kernel(kernel, compiler), kernel.workload

    def build(folder: Path) -> frozenset[Path] | None:
        (folder / "verdict").write_text(
            _test(kernel, program, core, compiler, calls_for).model_dump_json(), "utf-8"
        )
        return workload.reference.reads if workload.reference else None

    machine = this_machine(DEFAULT_SIMULATOR, program.isa)
    key = [program_digest(program), repr(machine), core.sha256, repr(workload)]
    return TimingVerdict.model_validate_json(
        (cached("leakage", key, build) / "verdict").read_bytes()
    )


def timing_verdict(kernel: Kernel, core: Core, compiler: str = DEFAULT_COMPILER) -> TimingVerdict:
    """An implementation with several kernels passes only if each does."""

    @cache  # the reference takes most of the time, and each kernel and VLEN has the same calls
    def calls_for(work: Work, secrets: Secrets) -> list[Call]:
        calls = _calls(kernel.workload, work, _Secrets(*secrets))
        return [replace(call, watched=True) for call in calls]

    places: list[str] = []
    for each in kernel.on(core).each:
        if not (verdict := _kept_verdict(each, core, compiler, calls_for)).constant_time:
            return verdict
        places += verdict.unreached
    return TimingVerdict(constant_time=True, unreached=list(dict.fromkeys(places)))


def verdict_on_each_xlen(kernel: Kernel, core: Core) -> TimingVerdict:
    """Of all its forms, with the core made RV32 or RV64 to suit each."""
    places: list[str] = []
    for form in kernel.forms:
        suited = changed_core(core, {"xlen": form.xlen})
        if not (verdict := timing_verdict(form, suited)).constant_time:
            return verdict
        places += verdict.unreached
    return TimingVerdict(constant_time=True, unreached=list(dict.fromkeys(places)))
