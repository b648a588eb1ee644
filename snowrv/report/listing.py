"""A profile for a terminal: its functions, and assembly with each instruction's cost."""

import linecache
from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from tabulate import tabulate

from snowrv.errors import choose
from snowrv.measure.bounds import CHAIN
from snowrv.measure.profile import RELATIVE_TARGET, Line, Loop, Profile
from snowrv.measure.record import verdict

_BAR_WIDTH, _SOURCE_WIDTH = 10, 96


def _by_function(profile: Profile) -> str:
    rows = [
        (name, function.cycles, function.cycles / profile.cycles, function.instructions)
        for name, function in profile.functions.items()
    ]
    headings = ("function", "cycles", "share", "instructions")
    return tabulate(rows, headings, "plain", floatfmt=".1%", intfmt=",", disable_numparse=[0])


def _stalls(lines: Sequence[Line]) -> str:
    total = sum((Counter(line.stalls) for line in lines), Counter[str]())
    return ", ".join(f"{cause} {cycles:,}" for cause, cycles in total.most_common())


def _with_label(line: Line) -> str:
    label = line.callee if line.target is None else f".L{line.target:x}"
    return RELATIVE_TARGET.sub(lambda target: label or target[0], line.text)


def _assembly(
    lines: Sequence[Line], function: Sequence[Line], chain: Collection[int] = ()
) -> Iterator[str]:
    targets, texts = {line.target for line in function}, list(map(_with_label, lines))
    width, most = max(map(len, texts)), max(1, *(line.cycles for line in lines))
    costs = f"{'runs':>7} {'cycles':>9}  each"
    yield f"offset {'instruction':<{width}} {costs} {'':<{_BAR_WIDTH}} stalled"
    source = None
    for line, text in zip(lines, texts, strict=True):
        if line.offset in targets:
            yield f".L{line.offset:x}:"
        if line.file and line.line and source != (source := (line.file, line.line)):
            code = " ".join(linecache.getline(line.file, line.line).split())
            yield f"     # {Path(line.file).name}:{line.line}  {code}"[:_SOURCE_WIDTH].rstrip()
        costs = f"{line.count:>7,} {line.cycles:>9,} {line.cycles / line.count:5.1f}"
        bar = ("#" * round(_BAR_WIDTH * line.cycles / most)).ljust(_BAR_WIDTH)
        mark = "*" if line.offset in chain else " "
        yield f"{line.offset:>#6x}{mark}{text:<{width}} {costs} {bar} {_stalls([line])}".rstrip()


def _bound(loop: Loop) -> Iterator[str]:
    if loop.bound is None:
        return
    yield f"Its bound is {loop.bound:,.1f} cycles an iteration, set by the {loop.bound_by}."
    if round(loop.pace, 1) < round(loop.bound, 1):
        yield "Each run of it overlaps the code around it, which is charged with the rest."
    limits = (
        f"{name}{' (marked *)' if name == CHAIN else ''} {cycles:,.1f}"
        for name, cycles in loop.limits.items()
    )
    yield f"Its limits: {', '.join(limits)}."
    uses = (
        f"{name} {cycles / max(loop.pace, loop.bound):.0%}" for name, cycles in loop.pipes.items()
    )
    yield f"Its use of each pipe: {', '.join(uses)}."


def _pace(loop: Loop) -> str:
    return f"{loop.iterations:,} iterations of {loop.pace:,.1f} cycles"


def _whole_function(profile: Profile, name: str) -> Iterator[str]:
    function = choose("function", name, profile.functions)
    chains = {offset for loop in function.loops for offset in loop.chain}
    yield from ("", f"{name}:", *_assembly(function.lines, function.lines, chains))
    for loop in function.loops:
        yield from ("", f"The loop from {loop.first:#x} to {loop.last:#x}: {_pace(loop)}.")
        yield from _bound(loop)


def _hottest_loop(profile: Profile) -> Iterator[str]:
    """Or, where nothing loops, the costliest function."""
    if not profile.hottest_loop:
        yield from _whole_function(profile, next(iter(profile.functions)))
        return
    name, loop = profile.hottest_loop
    function = profile.functions[name].lines
    body = [line for line in function if loop.first <= line.offset <= loop.last]
    share = loop.cycles / profile.cycles
    yield from ("", f"The hottest loop is in {name}: {_pace(loop)}, {share:.1%} of the call.")
    yield from _bound(loop)
    if stalls := _stalls(body):
        yield f"Cycles stalled in it: {stalls}."
    yield from _assembly(body, function, loop.chain)


def profile_text(profile: Profile, functions: Sequence[str]) -> str:
    def with_clones(name: str) -> list[str]:
        return [each for each in profile.functions if each.partition(".")[0] == name] or [name]

    names = (each for name in functions for each in with_clones(name))
    named = [line for name in names for line in _whole_function(profile, name)]
    charged = "committed" if profile.charged_at == "commit" else "issued"
    heading = [
        f"{profile.title}: {profile.cycles:,} cycles; {verdict(profile.verified)}",
        f"Each instruction is charged with the cycles since the one before it {charged}.",
        "",
    ]
    return "\n".join([*heading, _by_function(profile), *(named or _hottest_loop(profile))])
