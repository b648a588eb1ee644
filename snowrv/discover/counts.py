"""How often each block of a program's optimised IR runs."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from snowrv.build.selection.module import Block, Module
from snowrv.build.selection.select import Selected, modules_of
from snowrv.build.whole_programs import build_whole_program
from snowrv.measure.point import Point
from snowrv.measure.timed_call import checked
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.registry import simulator

_LABEL = "counted_block"


@dataclass(frozen=True)
class Counts:
    texts: tuple[str, ...]  # of the modules
    by_line: Counter[tuple[Module, int]]  # of a block's last statement

    def of(self, module: Module, block: Block) -> int:
        return self.by_line[module, block.statements[-1].line]


def _with_labels(number: int, module: Module) -> str:
    """Each block gets a labelled instruction, which the profile then counts."""
    lines = [*module.lines]
    for block in (block for function in module.functions for block in function.blocks):
        first = next(it for it in block.statements if it.opcode not in ("phi", "landingpad"))
        label = f"{_LABEL}.{number}.{block.statements[-1].line}.${{:uid}}"
        lines[first.line] = f'  call void asm sideeffect "{label}: nop", ""()\n{lines[first.line]}'
    return "\n".join(lines)


def block_counts(point: Point) -> Counts:
    """Within the calls that are timed."""
    builds: list[tuple[str, ...]] = []

    def labelled(texts: Sequence[str]) -> Selected:
        builds.append((*texts,))
        return Selected(modules=[_with_labels(*each) for each in enumerate(modules_of(builds[-1]))])

    program = build_whole_program(point.kernel, point.compiler, labelled)
    (call,) = plan_calls(point)
    assert call.invocation
    longer = replace(call, invocation=replace(call.invocation, limit=2 * call.invocation.limit))
    outcome = checked(simulator().run(program, point.core, [longer], 0), point.title)
    runs = {site.pc: site.count for site in outcome.report.calls[-1].profile}
    texts = builds[0] if builds else ()
    modules, by_line = modules_of(texts), Counter[tuple[Module, int]]()
    for name, address in program.symbols.items():
        if found := re.match(rf"{_LABEL}\.(\d+)\.(\d+)", name):
            by_line[modules[int(found[1])], int(found[2])] += runs.get(address, 0)
    return Counts(texts, by_line)
