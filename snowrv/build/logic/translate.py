"""From a C++ function to its Verilog, its delay and an example, or to why it has no hardware."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from string import Template
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from snowrv.build.cache import code_digest, store_text, stored_text
from snowrv.build.logic.arithmetic import Arithmetic, resized
from snowrv.build.logic.calls import Port
from snowrv.build.logic.circuit import TRUE, Bit, Value, constant
from snowrv.build.logic.execute import Execution, NoHardwareError, Place
from snowrv.build.logic.ir import POINTER_BITS, Module
from snowrv.build.logic.shape import Shape
from snowrv.build.logic.solver import Operands, Simulation, cone
from snowrv.build.logic.verilog import module_text
from snowrv.build.tools import CLANG, run
from snowrv.errors import MissingToolError, ToolError
from snowrv.spec.isa.operands import LOADED
from snowrv.support.digests import digest
from snowrv.support.files import write_files

_FLAGS = (
    *("-std=c++20", "-O0", "-S", "-emit-llvm", "-w", "-fconstexpr-steps=100000000"),
    *("-gline-tables-only", "-fno-discard-value-names", "-fno-exceptions", "-fno-stack-protector"),
    *("-fno-caret-diagnostics", "-fdebug-compilation-dir=.", "-Wno-invalid-constexpr"),
)
_INT_BITS = 32
_ENTRY = Template("""
extern "C" void entry$number(const snowrv::Inputs& inputs, std::byte* results) {
  $apply(inputs, results);
}""")
_EXAMPLES = 2
_CALLERS = ("apply.hpp", "instruction.hpp")  # whose lines would tell a user nothing
_MOST_INPUTS = 12  # as they have it


@dataclass(frozen=True)
class Request:
    module: str
    apply: str  # the C++ for a function of its ports
    ports: tuple[Port, ...]
    result_bits: int
    # The bits of the result that an access needs, or gives, before anything is loaded.
    before_loading: tuple[tuple[str, range], ...] = ()


class Logic(BaseModel, frozen=True):
    refusal: str = ""  # with its file and line; if there is one, there is nothing else
    verilog: str = ""
    steps: float = 0  # an estimate of its delay
    computed: int = 0  # a mask of the result's bits that come from gates, and not just from wires
    examples: list[dict[str, int]] = []  # a number for each port, and the result


def _lines(texts: Sequence[str]) -> Iterator[tuple[Place, str]]:
    """Each text has #line marks, or is none of the user's."""
    for text in texts:
        for line, file, part in re.findall(r'(?ms)^#line (\d+) "(.*?)"\n(.*?)(?=^#line |\Z)', text):
            for number, source in enumerate(part.split("\n"), int(line)):
                yield (re.sub(r"\\(.)", r"\1", file), number), source.strip().rstrip("\\")


def _result(execution: Execution, entry: str, request: Request, ports: Sequence[Value]) -> Value:
    memory, pointers = execution.memory, list[Bit]()
    for port, bits in zip(request.ports, ports, strict=True):
        if port.numbers:
            value = resized(bits, _INT_BITS, signed=port.numbers[0] < 0)
        else:
            value = resized(bits, 1 << max(64, port.bits - 1).bit_length())
        pointers += (pointer := memory.allocate("", len(value) // 8))
        memory.store(pointer, value)
    inputs = memory.allocate("", _MOST_INPUTS * POINTER_BITS // 8)
    memory.store(inputs, resized((*pointers,), _MOST_INPUTS * POINTER_BITS))
    size = -(-request.result_bits // 64) * 8
    execution.call(entry, [inputs, results := memory.allocate("", size)])
    return memory.used(memory.load(results, 8 * size)[: request.result_bits])


def _require_early(circuit: Arithmetic, request: Request, result: Value, place: Place) -> None:
    loaded = {
        bit >> 1
        for wire in circuit.wires
        if wire.name == LOADED and wire.operator == "input"
        for bit in wire.bits
    }
    for name, bits in request.before_loading:
        if loaded & cone(circuit, result[bits.start : bits.stop]):
            raise NoHardwareError(place, f"its {name} depends on what it loads")


def operand_text(operands: Operands, ports: Sequence[Port]) -> str:
    def text(port: Port, number: int) -> str:
        if not port.numbers:
            return f"0x{number:0{-(-port.bits // 4)}x}"
        return str(number if number in port.numbers else number - (1 << port.bits))

    return ", ".join(f"{port.name} = {text(port, operands[port.name])}" for port in ports)


def _examples(circuit: Arithmetic, request: Request, result: Value) -> Iterator[dict[str, int]]:
    random = Random(request.module)
    chosen = {port.name: random.choice(port.numbers) for port in request.ports if port.numbers}
    for _ in range(_EXAMPLES):
        operands = {port.name: random.getrandbits(port.bits) for port in request.ports} | chosen
        yield operands | {"result": Simulation(circuit, operands).number(result)}


def _translated(module: Module, entry: str, request: Request, lines: Mapping[Place, str]) -> Logic:
    circuit, legal = Arithmetic(), TRUE
    ports = [circuit.input(port.name, port.bits) for port in request.ports]
    for port, bits in zip(request.ports, ports, strict=True):
        if port.numbers and len(port.numbers) < 1 << port.bits:
            is_legal = circuit.less(bits, constant(len(port.numbers), port.bits))
            legal = circuit.all_of([legal, is_legal])
    execution = Execution(module, circuit, lines, legal)
    try:
        result = _result(execution, entry, request, ports)
        _require_early(circuit, request, result, execution.place)
    except NoHardwareError as error:
        case = f", as with {operand_text(error.operands, request.ports)}" if error.operands else ""
        return Logic(refusal=f"{error.place[0]}:{error.place[1]}: {error.fault}{case}")
    shape, wired = Shape(circuit, result), {0, *(bit >> 1 for bits in ports for bit in bits)}
    return Logic(
        verilog=module_text(request.module, circuit, shape, result),
        steps=round(shape.steps, 2),
        computed=sum(1 << at for at, bit in enumerate(result) if bit >> 1 not in wired),
        examples=[*_examples(circuit, request, result)],
    )


def ir_of(headers: Mapping[str, str], entries: Iterable[str], flags: Sequence[str]) -> str:
    """Of those functions, which follow the headers."""
    source = "\n".join([*(f'#include "{name}"' for name in headers), *entries])
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        write_files(Path(scratch), {**headers, "entries.cpp": source})
        return run([CLANG.path, *flags, "entries.cpp", "-o", "-"], cwd=Path(scratch))


def _compiled(headers: Mapping[str, str], requests: Sequence[Request]) -> Module:
    """Each entry calls its function just as the simulators do."""
    entries = (_ENTRY.substitute(number=n, apply=each.apply) for n, each in enumerate(requests))
    return Module(ir_of(headers, entries, _FLAGS))


def translate(headers: Mapping[str, str], requests: Sequence[Request]) -> list[Logic]:
    """`headers` are included in their order. Each result is kept in the cache."""
    shared = digest([code_digest("build/logic"), CLANG.version, *headers, *headers.values()])
    keys = {each: digest([shared, repr(each)]) for each in requests}
    if missing := [each for each in keys if not stored_text("logic", keys[each])]:
        try:
            module = _compiled(headers, missing)
        except MissingToolError:
            raise
        except ToolError as error:
            mistakes = re.findall(r"(?m)^.*\berror: .*", str(error))
            return [Logic(refusal="\n".join(mistakes) or str(error))] * len(requests)
        lines = dict(_lines([text for name, text in headers.items() if name not in _CALLERS]))
        for number, each in enumerate(missing):
            logic = _translated(module, f"@entry{number}", each, lines)
            store_text("logic", keys[each], logic.model_dump_json())
    return [Logic.model_validate_json(stored_text("logic", keys[each])) for each in requests]
