"""An instruction's page for the terminal, with its example run on Spike."""

import textwrap
from collections.abc import Iterator
from pathlib import Path

from snowrv.core import Core, load_core
from snowrv.errors import BadInputError, WrongResultError
from snowrv.generate.manual import encoding_cells
from snowrv.generate.render import render_file
from snowrv.insight.diagram import lane_lines
from snowrv.insight.trace import MAX_STEPS, TracedInstruction, traced_instructions
from snowrv.isa import Instruction, load_isa
from snowrv.isa.semantics import operation_source
from snowrv.lines import place
from snowrv.measure import checked
from snowrv.sim.job import Buffer, Call, Stretch
from snowrv.sim.spike import simulate
from snowrv.toolchain.cache import cached
from snowrv.toolchain.program import build_program

_REGISTERS = {"vd": 8, "vs2": 16, "vs1": 24}  # good for any LMUL


def _operands(it: Instruction) -> dict[str, int]:
    return _REGISTERS | it.spec.example.immediates


def run_example(it: Instruction, core: Core) -> list[TracedInstruction]:
    """Each step up to the instruction itself. Raises if it does not give the stated result."""
    example, sew, vlen = it.spec.example, it.spec.elements.sew, core.settings.vector.vlen
    wanted = [f"{int(word, 16):0{sew // 4}x}" for word in example.result.split()]
    lmul = next((n for n in (1, 2, 4, 8) if n * vlen >= sew * len(wanted)), None)
    if not lmul:
        raise BadInputError(f"{place(it.path, 'example')}: it has over {8 * vlen} bits; shorten it")
    values = {"it": it, "operands": _operands(it), "lanes": len(wanted), "sew": sew, "lmul": lmul}
    text = render_file(Path(__file__).with_name("example.S.j2"), **values)

    def write_source(folder: Path) -> None:
        (folder / "example.S").write_text(text, "utf-8")

    def packed(words: str) -> bytes:
        return b"".join(int(word, 16).to_bytes(sew // 8, "little") for word in words.split())

    source = cached("examples", [text], write_source) / "example.S"
    program = build_program([source], ["v", it.extension.name.lower()])
    buffers = [Buffer(bits.name, packed(getattr(example, bits.name))) for bits in it.sources]
    buffers.append(Buffer("result", bytes(len(buffers[0])), writable=True))
    call = Call(
        "example", buffers, profiled=True, traced=Stretch(program.symbols["example"], 0, MAX_STEPS)
    )
    outcome = checked(simulate(program, core, [call], 1), it.mnemonic)
    steps = traced_instructions(program, outcome.report.calls[0])[1:-2]
    if steps[-1].lanes != wanted:
        raise WrongResultError(
            f"{place(it.path, 'example', 'result')}: the example says {' '.join(wanted)}, "
            f"but {it.function} gives {' '.join(steps[-1].lanes)}"
        )
    return steps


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
    yield f"  {it.text(_operands(it))} is {it.encode(_operands(it)):#010x}"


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
        ["Example, run on Spike, with each result from lane 0 up", *stepped],
        [_wrapped(it.spec.example.working), "The result is the one that the description states."],
    ]
    return "\n\n".join("\n".join(lines) for lines in parts)
