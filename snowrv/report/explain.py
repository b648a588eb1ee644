"""An instruction's page for the terminal, with its example run on the simulator."""

import textwrap
from collections.abc import Iterator

from tabulate import tabulate

from snowrv.build.generate.manual import encoding_cells, example_rows, operand_rows
from snowrv.build.logic.instructions import completed_instruction
from snowrv.measure.example import example_operands, run_example
from snowrv.report.diagram import lane_lines
from snowrv.sim.registry import simulator
from snowrv.spec.core import Core
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.semantics import operation_source


def _encoding(instruction: Instruction) -> Iterator[str]:
    rows: list[list[str]] = [[], [], []]
    low = 0
    for cell in encoding_cells(instruction):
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
    operands = example_operands(instruction)
    yield f"  {instruction.text(operands)} is {instruction.encode(operands):#010x}"


def _operands(instruction: Instruction) -> str:
    rows = [
        ("result" if direction == "out" and each.is_returned else each.notation, holds)
        for each, direction, holds in operand_rows(instruction)
    ]
    return textwrap.indent(tabulate(rows, tablefmt="plain", disable_numparse=True), "  ")


def _wrapped(text: str) -> str:
    return "\n\n".join(textwrap.fill(part, 80) for part in text.strip().split("\n\n"))


def _example(instruction: Instruction, core: Core) -> list[list[str]]:
    """Its steps show the registers, so only the other rows are listed."""
    shown = {name for it in instruction.registers for name in (it.name, it.result_name)}
    rows = example_rows(instruction, () if instruction.access else shown)
    listed = [f"  {row}" for row in rows]
    working = _wrapped(instruction.example.working)
    if instruction.access:
        return [["Example", *listed], [working]]
    order = ", with each result from lane 0 up" if instruction.is_vector else ""
    stepped = [
        line
        for step in run_example(instruction, core)
        for line in (f"  {step.text}", *(f"      {lanes}" for lanes in lane_lines(step.lanes)))
    ]
    return [
        [f"Example, run on {simulator().title}{order}", *stepped, *listed],
        [working, "The result is the one that the description states."],
    ]


def explanation(instruction: Instruction) -> str:
    core, isa = load_core("inorder"), load_isa()
    instruction = completed_instruction(isa, instruction)
    path = instruction.longest_path
    widths = "-, ".join(str(each.element_bits) for each in instruction.at_each_sew)
    operands = f"{widths}-bit {'elements' if instruction.is_vector else 'words'}"
    if instruction.group_size > 1:
        operands += f", in groups of {instruction.group_size}"
    latency = core.settings.custom.latency_of(instruction)
    parts = [
        [f"{instruction.mnemonic}: {instruction.spec.synopsis} ({instruction.extension.name})"],
        [_wrapped(instruction.spec.description)],
        ["Encoding", *_encoding(instruction)],
        [f"Operands: {operands}", _operands(instruction)],
        [f"Latency: {latency} cycles on {core.name}. Its longest path: {path}."],
        ["Operation", textwrap.indent(operation_source(isa, instruction), "  ")],
        *_example(instruction, core),
    ]
    return "\n\n".join(filter(None, ("\n".join(lines).lstrip("\n") for lines in parts)))
