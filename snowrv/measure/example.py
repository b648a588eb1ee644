"""Runs the example in an instruction's description."""

from itertools import chain
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.kernels import build_program
from snowrv.build.program import Program
from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.timed_call import checked
from snowrv.measure.trace import MAX_STEPS, TracedInstruction, traced_instructions
from snowrv.sim.registry import simulator
from snowrv.spec.core import Core
from snowrv.spec.isa.model import Instruction
from snowrv.workloads.calls import Buffer, Call, Window

_REGISTERS = {"vd": 8, "vs2": 16, "vs1": 24, "rd": 28, "rs1": 29, "rs2": 30}  # good for any LMUL
_MOST_CASES = 64  # of a scalar instruction


def example_operands(instruction: Instruction) -> dict[str, int]:
    return _REGISTERS | instruction.example.immediates


def _program(instruction: Instruction, core: Core) -> Program:
    lanes, vlen = len(instruction.example.rows["result"]), core.settings.vector_unit.vlen
    lmul = next((n for n in (1, 2, 4, 8) if n * vlen >= instruction.element_bits * lanes), None)
    if not lmul if instruction.is_vector else lanes > _MOST_CASES:
        most = f"{8 * vlen} bits" if instruction.is_vector else f"{_MOST_CASES} cases"
        raise BadInputError(f"{instruction.place('example')}: it has over {most}; shorten it")
    values = {"instruction": instruction, "operands": example_operands(instruction)}
    text = render_file(Path(__file__).with_name("example.S.j2"), lanes=lanes, lmul=lmul, **values)

    def write_source(folder: Path) -> None:
        (folder / "example.S").write_text(text, "utf-8")

    source = cached("examples", [text], write_source) / "example.S"
    return build_program([source], ["v", instruction.extension.name.lower()])


def run_example(instruction: Instruction, core: Core) -> list[TracedInstruction]:
    """Each step up to the instruction itself. Raises if it does not give the stated result."""
    rows, size = instruction.example.rows, instruction.element_bits // 8

    def packed(name: str) -> bytes:
        return b"".join(word.to_bytes(size, "little") for word in rows[name])

    def words(content: bytes) -> list[str]:
        return [content[at : at + size][::-1].hex() for at in range(0, len(content), size)]

    program, wanted = _program(instruction, core), packed("result")
    result = Buffer("result", bytes(len(wanted)), writable=True)
    buffers = [*(Buffer(each.name, packed(each.name)) for each in instruction.sources), result]
    window = Window(program.symbols["example"], 0, MAX_STEPS)
    call = Call("example", buffers, profiled=True, traced=window)
    outcome = checked(simulator().run(program, core, [call], 1), instruction.mnemonic)
    got = words(outcome.image.read(result, outcome.memory))
    if got != words(wanted):
        raise WrongResultError(
            f"{instruction.place('example', 'result')}: the example says "
            f"{' '.join(words(wanted))}, but {instruction.function} gives {' '.join(got)}"
        )
    steps = traced_instructions(program, outcome.report.calls[0])
    if instruction.is_vector:
        return [step for step in steps[:-2] if not step.text.startswith(("li", "c.li"))]
    # A trace has no scalar values, so each step gets the one that it loaded or gave.
    values = zip(*(words(buffer.content) for buffer in buffers[:-1]), got, strict=True)
    shown = (step for step in steps[:-1] if not step.text.startswith(("sw", "sd")))
    return [
        step.model_copy(update={"lanes": [value]})
        for step, value in zip(shown, chain.from_iterable(values), strict=True)
    ]
