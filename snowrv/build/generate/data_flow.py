"""Lays out an instruction's data flow: its sources, rows of operations, and its result."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from statistics import fmean

from snowrv.build.generate.render import render
from snowrv.spec.isa.descriptions import FlowValue
from snowrv.spec.isa.model import Instruction

_CHARACTER, _PADDING, _GAP = 7.3, 18, 18  # widths, in pixels
_HEIGHT, _PITCH = 42, 78  # of a box, and from one row to the next


@dataclass(eq=False)
class _Box:
    kind: str  # source, operation, result, or a wire that passes this row
    lines: list[str]
    row: int
    inputs: list["_Box"] = field(default_factory=list)
    x: float = 0  # of its middle, from the diagram's

    @property
    def width(self) -> int:
        """Whole pixels, since Python's versions round a sum of fractions differently."""
        return round(_CHARACTER * max(map(len, self.lines))) + _PADDING if self.lines else 0


def _boxes(
    sources: Mapping[str, str], flow: Mapping[str, FlowValue], result: list[str]
) -> list[_Box]:
    """Each takes only from the row above it."""
    named = {name: _Box("source", [name, holds], 0) for name, holds in sources.items()}
    wires: dict[tuple[str, int], _Box] = {}

    def in_row(name: str, row: int) -> _Box:
        if named[name].row == row:
            return named[name]
        return wires.setdefault((name, row), _Box("wire", [], row, [in_row(name, row - 1)]))

    def box(kind: str, lines: list[str], takes: list[str]) -> _Box:
        above = max(named[name].row for name in takes)
        return _Box(kind, lines, above + 1, [in_row(name, above) for name in takes])

    for name, value in flow.items():
        named[name] = box("operation", [name, value.does], value.takes)
    taken = {name for value in flow.values() for name in value.takes}
    unread = [name for name in named if name not in taken]
    last = box("result", result, unread)
    return [*named.values(), *wires.values(), last]


def diagram(sources: Mapping[str, str], flow: Mapping[str, FlowValue], result: list[str]) -> str:
    """In SVG. Each source has a name and a description, and so has the result."""
    boxes, widest = _boxes(sources, flow, result), 0
    for number in range(boxes[-1].row + 1):
        row = [box for box in boxes if box.row == number]
        if number:  # under what they take, so that few arrows cross
            row.sort(key=lambda box: fmean(source.x for source in box.inputs))
        width = sum(box.width + _GAP for box in row)
        left, widest = -width / 2, max(widest, width)
        for box in row:
            box.x, left = left + (box.width + _GAP) / 2, left + box.width + _GAP
    return render("data_flow.svg", boxes=boxes, width=widest, height=_HEIGHT, pitch=_PITCH)


def data_flow_diagram(instruction: Instruction) -> str:
    spec = instruction.spec
    sources = {str(name): holds for name, holds in spec.sources.items()}
    flow = spec.flow or {instruction.mnemonic: FlowValue(does=spec.synopsis, takes=[*sources])}
    results = ", ".join(each.name for each in instruction.results)
    return diagram(sources, flow, [results, spec.result])
