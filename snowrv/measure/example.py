"""Runs the example in an instruction's description."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from snowrv.build.cache import cached
from snowrv.build.kernels import build_program
from snowrv.build.program import Program
from snowrv.errors import BadInputError, WrongResultError
from snowrv.measure.timed_call import checked
from snowrv.measure.trace import MAX_STEPS, TracedInstruction, traced_instructions
from snowrv.sim.registry import simulator
from snowrv.spec.core import Core
from snowrv.spec.isa.fields import REGISTER_FIELDS
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.spec.isa.operands import Operand
from snowrv.workloads.calls import Buffer, Call, Window

# Any callee may change these. The vectors are good for any LMUL, and the second set for pairs.
_REGISTERS = dict(zip(REGISTER_FIELDS, [8, 28, 28, 16, 24, 29, 29, 30, 30, 31, 31], strict=True))
_WITH_PAIRS = _REGISTERS | {"rs1": 30, "rs2": 16, "rs3": 6}
_MOST_CASES = 64  # of a scalar instruction
_MOST_BYTES = 2048  # that an offset reaches
_LETTERS = {8: "b", 16: "h", 32: "w", 64: "d"}


class _Line(NamedTuple):
    text: str
    is_shown: bool = False
    words: tuple[str, ...] = ()  # that it loads or gives, since a trace has only a vector's


def example_operands(instruction: Instruction) -> dict[str, int]:
    registers = _WITH_PAIRS if instruction.in_place("pair") else _REGISTERS
    return registers | instruction.example.immediates


def _packed(operand: Operand, words: list[int]) -> bytes:
    return b"".join(word.to_bytes(operand.layout.element_bits // 8, "little") for word in words)


def _in_hex(operand: Operand, content: bytes) -> tuple[str, ...]:
    size = operand.layout.element_bits // 8
    return (*(content[at : at + size][::-1].hex() for at in range(0, len(content), size)),)


class _Example:
    """Each register source has a buffer. The state that it reads has one, and the results one."""

    def __init__(self, instruction: Instruction, vlen: int) -> None:
        self._instruction, self._numbers = instruction, example_operands(instruction)
        self._rows, self._vlen = instruction.example.rows, vlen
        self._registers = [each for each in instruction.sources if each.is_register]
        self.buffers = [Buffer(it.name, _packed(it, self._rows[it.name])) for it in self._registers]
        self.state, self.results = bytearray(), bytearray()
        self.places: list[tuple[Operand, slice]] = []  # in the results
        self.lines = [*(self._of_vectors() if instruction.is_vector else self._of_scalars())]

    def _value(self, operand: Operand, name: str, case: int) -> bytes:
        length = operand.layout.elements
        return _packed(operand, self._rows[name][case * length :][:length])

    def _moves(self, operand: Operand, verb: str, base: int, offset: int) -> Iterator[str]:
        """Loads or stores a scalar register, a pair or a state register."""
        bits, length, _ = operand.layout
        for at in range(length):
            address = f"{offset + at * bits // 8}(a{base})"
            if operand.place == "state":
                save, restore = load_isa().movers(operand)
                loading = [f"lw t0, {address}", f"{restore.mnemonic} t0"]
                yield from loading if verb == "l" else [f"{save.mnemonic} t0", f"sw t0, {address}"]
            else:
                prefix = "f" if operand.place == "float" else ""
                register = operand.text(self._numbers[operand.name] + at)
                yield f"{prefix}{verb}{_LETTERS[bits]} {register}, {address}"

    def _load(self, source: Operand, case: int) -> Iterator[_Line]:
        value = self._value(source, source.name, case)
        if source.place == "state":
            yield from map(_Line, self._moves(source, "l", len(self.buffers) + 1, len(self.state)))
            self.state += value
            return
        moves = self._moves(source, "l", self._registers.index(source), case * len(value))
        for text, word in zip(moves, _in_hex(source, value), strict=True):
            yield _Line(text, True, (word,))

    def _store(self, result: Operand, value: bytes) -> Iterator[_Line]:
        base, start = len(self.buffers), len(self.results)
        self.results += value
        self.places.append((result, slice(start, len(self.results))))
        if result.is_vector:
            yield _Line(f"addi t0, a{base}, {start}")
            yield _Line(f"vse{result.layout.element_bits}.v v{self._numbers['vd']}, (t0)")
        else:
            yield from map(_Line, self._moves(result, "s", base, start))

    def _require(self, is_short: bool, most: str) -> None:
        if not is_short:
            raise BadInputError(
                f"{self._instruction.place('example')}: it has over {most}; shorten it"
            )

    def _of_scalars(self) -> Iterator[_Line]:
        instruction, first = self._instruction, self._instruction.sources[0]
        cases = len(self._rows[first.name]) // first.layout.elements
        most = min(_MOST_CASES, 8 * _MOST_BYTES // sum(each.bits for each in instruction.operands))
        self._require(cases <= most, f"{most} cases")
        for case in range(cases):
            for source in instruction.sources:
                yield from self._load(source, case)
            values = {
                each: self._value(each, each.result_name, case) for each in instruction.results
            }
            shown = (
                word for each in values if each.is_register for word in _in_hex(each, values[each])
            )
            yield _Line(instruction.text(self._numbers), True, (*shown,))
            for result, value in values.items():
                yield from self._store(result, value)

    def _of_vectors(self) -> Iterator[_Line]:
        instruction, leading = self._instruction, self._instruction.in_place("vector")[0]
        lanes = len(self._rows[leading.name if leading.is_read else leading.result_name])
        most = 8 * self._vlen
        self._require(
            lanes * instruction.group_bits // instruction.group_size <= most, f"{most} bits"
        )
        lmul = next(n for n in (1, 2, 4, 8) if n * self._vlen >= instruction.element_bits * lanes)

        def with_length(elements: int, place: str) -> Iterator[_Line]:
            yield _Line(f"li t0, {elements}")
            yield _Line(f"vsetvli zero, t0, e{instruction.element_bits}, m{lmul}, tu, mu", True)
            for base, each in enumerate(self._registers):
                if each.place == place:
                    register = each.text(self._numbers[each.name])
                    yield _Line(f"vle{each.layout.element_bits}.v {register}, (a{base})", True)

        for source in instruction.sources:
            if source.place == "first":
                yield from with_length(instruction.group_size, "first")
            elif not source.is_vector:
                yield from self._load(source, 0)
        yield from with_length(lanes, "vector")
        yield _Line(instruction.text(self._numbers), True)
        for each in instruction.results:
            yield from self._store(each, _packed(each, self._rows[each.result_name]))


def _program(instruction: Instruction, lines: list[_Line]) -> Program:
    body = "".join(f"    {line.text}\n" for line in lines)
    text = f'#include "common/function.inc"\nFUNCTION example\n{body}    ret\nEND example\n'

    def write_source(folder: Path) -> None:
        (folder / "example.S").write_text(text, "utf-8")

    source = cached("examples", [text], write_source) / "example.S"
    return build_program([source], ["v", instruction.extension.name.lower()])


def run_example(instruction: Instruction, core: Core) -> list[TracedInstruction]:
    """Each step up to the instruction itself. Raises if it does not give the stated results.

    It is not for an access, whose example may be at any address.
    """
    example = _Example(instruction, core.settings.vector_unit.vlen)
    program = _program(instruction, example.lines)
    results = Buffer("results", bytes(len(example.results)), writable=True)
    buffers = [*example.buffers, results, Buffer("state", bytes(example.state))]
    window = Window(program.symbols["example"], 0, MAX_STEPS)
    call = Call("example", buffers, profiled=True, traced=window)
    outcome = checked(simulator().run(program, core, [call], 1), instruction.mnemonic)
    contents = example.results, outcome.image.read(results, outcome.memory)
    for result in instruction.results:
        parts = [part for each, part in example.places if each == result]
        wanted, got = (_in_hex(result, b"".join(it[part] for part in parts)) for it in contents)
        if got != wanted:
            raise WrongResultError(
                f"{instruction.place('example', result.result_name)}: the example says "
                f"{' '.join(wanted)}, but {instruction.function} gives {' '.join(got)}"
            )
    steps = traced_instructions(program, outcome.report.calls[0])
    return [
        step.model_copy(update={"lanes": [*line.words]}) if line.words else step
        for step, line in zip(steps, example.lines, strict=False)
        if line.is_shown
    ]
