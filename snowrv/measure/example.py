"""Runs the example in an instruction's description."""

from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.kernels import build_program
from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.timed_call import checked
from snowrv.measure.trace import MAX_STEPS, TracedInstruction, traced_instructions
from snowrv.sim.registry import simulator
from snowrv.spec.core import Core
from snowrv.spec.isa.model import Instruction
from snowrv.support.locations import place
from snowrv.workloads.calls import Buffer, Call, Window

_REGISTERS = {"vd": 8, "vs2": 16, "vs1": 24}  # good for any LMUL


def example_operands(instruction: Instruction) -> dict[str, int]:
    return _REGISTERS | instruction.spec.example.immediates


def run_example(instruction: Instruction, core: Core) -> list[TracedInstruction]:
    """Each step up to the instruction itself. Raises if it does not give the stated result."""
    example, sew, vlen = (
        instruction.spec.example,
        instruction.spec.elements.sew,
        core.settings.vector.vlen,
    )
    wanted = [f"{int(word, 16):0{sew // 4}x}" for word in example.result.split()]
    lmul = next((n for n in (1, 2, 4, 8) if n * vlen >= sew * len(wanted)), None)
    if not lmul:
        raise BadInputError(
            f"{place(instruction.path, 'example')}: it has over {8 * vlen} bits; shorten it"
        )
    values = {
        "instruction": instruction,
        "operands": example_operands(instruction),
        "lanes": len(wanted),
        "sew": sew,
        "lmul": lmul,
    }
    text = render_file(Path(__file__).with_name("example.S.j2"), **values)

    def write_source(folder: Path) -> None:
        (folder / "example.S").write_text(text, "utf-8")

    def packed(words: str) -> bytes:
        return b"".join(int(word, 16).to_bytes(sew // 8, "little") for word in words.split())

    source = cached("examples", [text], write_source) / "example.S"
    program = build_program([source], ["v", instruction.extension.name.lower()])
    buffers = [
        Buffer(bits.name, packed(getattr(example, bits.name))) for bits in instruction.sources
    ]
    buffers.append(Buffer("result", bytes(len(buffers[0])), writable=True))
    call = Call(
        "example", buffers, profiled=True, traced=Window(program.symbols["example"], 0, MAX_STEPS)
    )
    outcome = checked(simulator().run(program, core, [call], 1), instruction.mnemonic)
    steps = traced_instructions(program, outcome.report.calls[0])[1:-2]
    if steps[-1].lanes != wanted:
        raise WrongResultError(
            f"{place(instruction.path, 'example', 'result')}: the example says {' '.join(wanted)}, "
            f"but {instruction.function} gives {' '.join(steps[-1].lanes)}"
        )
    return steps
