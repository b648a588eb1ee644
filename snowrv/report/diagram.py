"""A trace as a pipeline diagram, for a terminal and as a page."""

from collections.abc import Iterator

from snowrv.measure.record import verdict
from snowrv.measure.trace import Awaited, Stall, Trace, TracedInstruction
from snowrv.report.pages import render_page
from snowrv.spec.timing import stall_causes

_KEY = "{}I issues   {}= holds its unit   - result on its way   {}> goes on past the edge"
_CYCLES_ACROSS = 32  # or twice that out of order, where an instruction is in flight for longer
PAGE_SIGNATURE = b'<meta name="generator" content="snowrv">'


def _reason(wait: Stall | Awaited) -> str:
    producer = f" #{wait.index} {wait.text.split()[0]}" if wait.text else ""
    cycles = f"{wait.cycles} " if isinstance(wait, Stall) else ""
    return f"{cycles}{stall_causes()[wait.cause]}{producer}"


def _times(step: TracedInstruction) -> dict[str, int]:
    times = {
        "dispatch": step.dispatch,
        "issue": step.issue,
        "done": step.done,
        "commit": step.commit,
    }
    return {name: cycle for name, cycle in times.items() if cycle is not None}


def _bar(step: TracedInstruction, origin: int, across: int) -> str:
    if step.dispatch is None:
        stalled = sum(stall.cycles for stall in step.stalls if stall.cause != "drain")
        waited = "." * min(stalled, step.issue - origin)
    else:
        waited = "D".ljust(step.issue - step.dispatch, ".")
    in_flight = "I" + ("q" * step.queued + "=" * step.holds)[1:]
    marks = (waited.rjust(step.issue - origin) + in_flight).ljust(step.done - origin, "-")
    if step.commit is not None:
        marks = marks.ljust(step.commit - origin) + "C"
    return marks[: across - 1] + ">" if len(marks) > across else marks


def lane_lines(lanes: list[str]) -> Iterator[str]:
    """Each line has 256 bits, from the lowest lane up."""
    across = 64 // len(lanes[0]) if lanes else 1
    return (" ".join(lanes[at : at + across]) for at in range(0, len(lanes), across))


def _lines(trace: Trace, with_lanes: bool, with_addresses: bool) -> Iterator[str]:
    number = len(str(trace.instructions[-1].index)) + 1
    text = max(11, *(len(step.text) for step in trace.instructions))
    digits = max(len(str(cycle)) for step in trace.instructions for cycle in _times(step).values())
    names = [*_times(trace.instructions[0])]
    across = _CYCLES_ACROSS * (2 if "commit" in names else 1)
    times = " ".join(f"{{:>{max(5, digits, len(name))}}}" for name in names)
    row = f"{{:>{number}}} {{:<{text}}} {times} {{:<{across}}} {{}}".format
    origin = None
    for step in trace.instructions:
        first = min(_times(step).values())
        if origin is None or first - origin > _CYCLES_ACROSS * 3 // 4:
            origin = max(0, first - min(step.cycles, 8)) if step.dispatch is None else first
            ruler = "".join(f"{at:<8}" for at in range(origin, origin + across, 8))
            yield ""
            yield row("#", "instruction", *names, ruler, "waited")
        waited = "; ".join([*map(_reason, step.awaited), *map(_reason, step.stalls)])
        yield row(
            step.index, step.text, *_times(step).values(), _bar(step, origin, across), waited
        ).rstrip()
        if with_lanes:
            yield from (" " * (number + 3) + line for line in lane_lines(step.lanes))
        if with_addresses and step.addresses:
            yield " " * (number + 3) + "at " + " ".join(step.addresses)


def diagram_text(trace: Trace, with_lanes: bool, with_addresses: bool) -> str:
    if trace.instructions[0].commit is None:
        queued = any(step.queued for step in trace.instructions)
        key = _KEY.format(". stalled   ", "q queued   " if queued else "", "")
    else:
        key = _KEY.format("D dispatched   . waits   ", "", "C commits   ")
        key += "\nA wait has a number of cycles where it held up commit."
    heading = [f"{trace.title}, from {trace.instructions[0].place}; {verdict(trace.verified)}", key]
    return "\n".join([*heading, *_lines(trace, with_lanes, with_addresses), "", trace.summary])


def diagram_page(trace: Trace) -> str:
    return render_page("trace.html", trace=trace, causes=stall_causes())
