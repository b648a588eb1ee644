"""An instruction's page for the terminal, with its example run on the simulator."""

import textwrap
from collections.abc import Iterator

from snowrv.build.generate.manual import encoding_cells
from snowrv.measure.example import example_operands, run_example
from snowrv.report.diagram import lane_lines
from snowrv.sim.registry import simulator
from snowrv.spec.core import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.semantics import operation_source


def _encoding(it: Instruction) -> Iterator[str]:
    rows: list[list[str]] = [[], [], []]
    low = 0
    for cell in encoding_cells(it):
        high = low + int(str(cell["bits"])) - 1
        texts = [
            f"{high}:{low}" if high > low else str(low),
            str(cell["name"]),
            str(cell.get("attr", "")),
        ]
        for row, text in zip(rows, texts, strict=True):
            row.insert(0, text.center(max(map(len, texts))))
        low = high + 1
    yield "    " + "   ".join(rows[0]).rstrip()
    yield "  | " + " | ".join(rows[1]) + " |"
    yield "    " + "   ".join(rows[2]).rstrip()
    yield f"  {it.text(example_operands(it))} is {it.encode(example_operands(it)):#010x}"


def _operand_lines(it: Instruction) -> Iterator[str]:
    described = [(str(name), holds) for name, holds in it.spec.sources.items()]
    for bits in it.immediates:
        described.append(
            (bits.name, "; ".join(f"{n}: {name}" for n, name in enumerate(bits.values)))
        )
    width = max(6, *(len(name) for name, _ in described))
    yield from (
        f"  {name:<{width}}  {holds}" for name, holds in [*described, ("result", it.spec.result)]
    )


def _wrapped(text: str) -> str:
    return "\n\n".join(textwrap.fill(part, 80) for part in text.strip().split("\n\n"))


def explanation(it: Instruction) -> str:
    core, elements = load_core("inorder"), it.spec.elements
    groups = f", in groups of {elements.group}" * (elements.group > 1)
    path = ", ".join(it.spec.longest_path) or "XORs and wiring only"
    latency = core.settings.custom.latency_of(it)
    stepped = [
        line
        for step in run_example(it, core)
        for line in (f"  {step.text}", *(f"      {lanes}" for lanes in lane_lines(step.lanes)))
    ]
    parts = [
        [f"{it.mnemonic}: {it.spec.synopsis} ({it.extension.name})"],
        [_wrapped(it.spec.description)],
        ["Encoding", *_encoding(it)],
        [f"Operands: {elements.sew}-bit elements{groups}", *_operand_lines(it)],
        [f"Latency: {latency} cycles on {core.name}. Its longest path: {path}."],
        ["Operation", textwrap.indent(operation_source(load_isa(), it), "  ")],
        [f"Example, run on {simulator().title}, with each result from lane 0 up", *stepped],
        [_wrapped(it.spec.example.working), "The result is the one that the description states."],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)
