"""A trace as a pipeline diagram, for a terminal and as a page."""

from collections.abc import Iterator

from snowrv.measure.record import verdict
from snowrv.measure.trace import Stall, Trace, TracedInstruction
from snowrv.report.pages import render_page
from snowrv.spec.timing import stall_causes

_KEY = ". stalled   I issues   {}= holds its unit   - result on its way   > goes on past the edge"
_CYCLES_ACROSS = 32
PAGE_SIGNATURE = b'<meta name="generator" content="snowrv">'


def _reason(stall: Stall) -> str:
    producer = f" #{stall.index} {stall.text.split()[0]}" if stall.text else ""
    return f"{stall.cycles} {stall_causes()[stall.cause]}{producer}"


def _bar(step: TracedInstruction, origin: int) -> str:
    waited = min(
        sum(stall.cycles for stall in step.stalls if stall.cause != "drain"), step.issue - origin
    )
    in_flight = "I" + ("q" * step.queued + "=" * step.holds)[1:]
    marks = " " * (step.issue - origin - waited) + "." * waited + in_flight
    marks = marks.ljust(step.done - origin, "-")
    return marks[: _CYCLES_ACROSS - 1] + ">" if len(marks) > _CYCLES_ACROSS else marks


def lane_lines(lanes: list[str]) -> Iterator[str]:
    """Each line has 256 bits, from the lowest lane up."""
    across = 64 // len(lanes[0]) if lanes else 1
    return (" ".join(lanes[at : at + across]) for at in range(0, len(lanes), across))


def _lines(trace: Trace, with_lanes: bool, with_addresses: bool) -> Iterator[str]:
    number = len(str(trace.instructions[-1].index)) + 1
    time = max(5, *(len(str(step.done)) for step in trace.instructions))
    text = max(11, *(len(step.text) for step in trace.instructions))
    row = (
        f"{{:>{number}}} {{:<{text}}} {{:>{time}}} {{:>{time}}} {{:<{_CYCLES_ACROSS}}} {{}}".format
    )
    origin = None
    for step in trace.instructions:
        if origin is None or step.issue - origin > _CYCLES_ACROSS * 3 // 4:
            origin = max(0, step.issue - min(step.cycles, 8))
            ruler = "".join(f"{at:<8}" for at in range(origin, origin + _CYCLES_ACROSS, 8))
            yield ""
            yield row("#", "instruction", "issue", "done", ruler, "waited")
        waited = "; ".join(map(_reason, step.stalls))
        yield row(step.index, step.text, step.issue, step.done, _bar(step, origin), waited).rstrip()
        if with_lanes:
            yield from (" " * (number + 3) + line for line in lane_lines(step.lanes))
        if with_addresses and step.addresses:
            yield " " * (number + 3) + "at " + " ".join(step.addresses)


def diagram_text(trace: Trace, with_lanes: bool, with_addresses: bool) -> str:
    key = _KEY.format("q queued   " if any(step.queued for step in trace.instructions) else "")
    heading = [f"{trace.title}, from {trace.instructions[0].place}; {verdict(trace.verified)}", key]
    return "\n".join([*heading, *_lines(trace, with_lanes, with_addresses), "", trace.summary])


def diagram_page(trace: Trace) -> str:
    return render_page("trace.html", trace=trace, causes=stall_causes())
