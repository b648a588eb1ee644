"""Drives units in Verilator, against the functions that the simulators run."""

import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count, cycle
from pathlib import Path
from typing import NamedTuple

from snowrv.build.cache import cached
from snowrv.build.generate.headers import plugin_headers
from snowrv.build.generate.render import render_file
from snowrv.build.logic.calls import SEW_PORT, Port, call_of, ports_of
from snowrv.build.tools import HOST_CXX, MAKE, VERILATOR, run
from snowrv.build.verilog import verilated
from snowrv.errors import ToolError
from snowrv.spec.isa.loading import isa_for
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths
from snowrv.support.digests import Ingredient
from snowrv.support.files import write_files
from snowrv.synth.gates import Operation
from snowrv.synth.operations import selection
from snowrv.synth.tools import TEMPLATES
from snowrv.synth.units import Unit

RANDOM_CASES = 100_000
_FLAGS = (
    *("-Wall", "--top-module", "bench", "bench.sv", "main.cpp"),
    *("--unroll-stmts", "1"),  # unrolled, it takes minutes to build
)
_KEPT_CASES = 2048  # for the pipelined form
_WARNING = re.compile(r"^%Warning-(\w+): (?:\./)?([^:]+):(\d+):\d+: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class _Subject:
    unit: Unit
    instruction: Instruction | None

    @property
    def call(self) -> str:
        block = f"apply_block<expected::{self.unit.name.partition('-')[0]}>"
        return call_of(self.instruction) if self.instruction else block

    @cached_property
    def unit_slots(self) -> dict[Port, int]:
        """Which of a case's operands, or of its choices, each of the unit's ports gets."""
        ports = dict.fromkeys(port for each in self.unit.instructions for port in ports_of(each))
        inputs = [Port(f"input {n}", bits) for n, bits in enumerate(self.unit.inputs, 1)]
        operands, choices = count(), count()
        return {port: next(choices if port.numbers else operands) for port in ports or inputs}

    @property
    def slots(self) -> dict[Port, int]:
        own = ports_of(self.instruction) if self.instruction else self.unit_slots
        return {port: self.unit_slots[port] for port in own}


def _subjects(units: Sequence[Unit]) -> list[_Subject]:
    return [_Subject(unit, each) for unit in units for each in unit.instructions or [None]]


class _Shape(NamedTuple):
    """Of a case, which has room for any of the subjects."""

    operands: int
    choices: int
    bits: int  # of each operand, and of each result


def _shape(subjects: Sequence[_Subject]) -> _Shape:
    slots = [pair for each in subjects for pair in each.unit_slots.items()]
    widths = [*(port.bits for port, _ in slots), *(each.unit.output for each in subjects)]
    return _Shape(
        max(3, *(1 + slot for port, slot in slots if not port.numbers), 0),
        max(3, *(1 + slot for port, slot in slots if port.numbers), 0),
        -(-max(widths) // 256) * 256,
    )


@dataclass(frozen=True)
class KeptCases:
    """The bench's first cases, each followed by what the semantics give for each subject."""

    file: Path
    subjects: Sequence[_Subject]

    def of(self, unit: Unit, ports: Sequence[str]) -> Iterator[tuple[Operation, int]]:
        """A unit that serves several instructions gets them in turn."""
        shape = _shape(self.subjects)
        value = f"{shape.bits // 8}s"
        layout = f"<{value * shape.operands}{shape.choices}I{value * len(self.subjects)}"
        own = [pair for pair in enumerate(self.subjects) if pair[1].unit is unit]
        for case, (index, subject) in zip(
            struct.iter_unpack(layout, self.file.read_bytes()), cycle(own)
        ):
            choices, results = case[shape.operands :], case[-len(self.subjects) :]
            values = {
                port.name: port.numbers[choices[slot] % len(port.numbers)]
                if port.numbers
                else int.from_bytes(case[slot], "little")
                for port, slot in subject.slots.items()
            }
            wanted = int.from_bytes(results[index], "little")
            if subject.instruction:
                yield values | selection(unit, subject.instruction), wanted
            else:
                yield dict(zip(ports, values.values(), strict=True)), wanted


def _examples(subject: _Subject, shape: _Shape) -> Iterator[tuple[list[list[int]], list[int]]]:
    """A case for each element group of its description's example: operands, and choices."""
    if not ((custom := subject.instruction) and custom.spec.example):
        return
    rows, slots = custom.example.rows, {port.name: slot for port, slot in subject.slots.items()}
    choices = [0] * shape.choices
    for bits in custom.immediates:
        choices[slots[bits.name]] = bits.numbers.index(custom.example.immediates[bits.name])
    if custom.signatures[1:]:
        choices[slots[SEW_PORT]] = len(custom.signatures) - 1
    for case in range(max(len(rows[each.name]) // each.layout.elements for each in custom.sources)):
        operands = [0] * shape.operands
        for source in custom.sources:
            (size, length, _), row = source.layout, rows[source.name]
            group = row[case * length % len(row) :][:length]
            operands[slots[source.port]] = sum(word << size * at for at, word in enumerate(group))
        words = range(0, shape.bits, 32)
        yield [[(each >> low) % (1 << 32) for low in words] for each in operands], choices


def bench_sources(units: Sequence[Unit]) -> dict[str, str]:
    isa = isa_for([each.extension.name.lower() for unit in units for each in unit.instructions])
    shape = _shape(subjects := _subjects(units))
    examples = [case for subject in subjects for case in _examples(subject, shape)]
    values = {"subjects": subjects, "isa": isa, "shape": shape, "examples": examples}
    names = ("bench.sv", "subjects.hpp")
    made = {name: render_file(TEMPLATES / f"{name}.j2", **values) for name in names}
    return made | plugin_headers(isa)


@dataclass(frozen=True)
class Findings:
    problems: dict[str, str] = field(default_factory=dict)  # of each unit that has one
    warnings: list[str] = field(default_factory=list)  # Verilator's
    cases: dict[str, KeptCases] = field(default_factory=dict, compare=False)  # by unit


def _on_one_bench(units: Sequence[Unit]) -> Findings:
    generated = bench_sources(units)
    verilog = sorted({path for unit in units for path in unit.sources})
    files = [*verilog, *sorted((paths.RTL / "bench").glob("*.[ch]pp"))]

    def build(folder: Path) -> None:
        with verilated("bench", _FLAGS, files, generated) as (bench, messages):
            verdicts = run([bench, str(RANDOM_CASES), str(_KEPT_CASES), folder / "cases"])
        write_files(folder, {"messages": messages, "verdicts": verdicts})

    key: list[Ingredient] = [VERILATOR.version, *_FLAGS, str(RANDOM_CASES), *generated.values()]
    folder, places = cached("equivalence", [*key, *files], build), {p.name: p for p in verilog}
    verdicts = (line.split("\t") for line in (folder / "verdicts").read_text("utf-8").splitlines())
    warnings = _WARNING.findall((folder / "messages").read_text("utf-8"))
    return Findings(
        {name: problem for name, problem in reversed([*verdicts]) if problem},
        [f"{places.get(file, file)}:{row}: {text} ({kind})" for kind, file, row, text in warnings],
        dict.fromkeys((unit.name for unit in units), KeptCases(folder / "cases", _subjects(units))),
    )


def _apart_if_need_be(units: Sequence[Unit]) -> Iterator[Findings]:
    try:
        yield _on_one_bench(units)
    except ToolError as error:
        if len(units) == 1:
            yield Findings({units[0].name: str(error)})
        for unit in units if len(units) > 1 else ():
            yield from _apart_if_need_be([unit])


def check_units(units: Sequence[Unit]) -> Findings:
    """A unit's problem is its first wrong case, or why it does not compile."""
    _ = VERILATOR.path, MAKE.path, HOST_CXX.path  # a missing tool is no unit's fault
    shipped = [unit for unit in units if unit.is_shipped]
    benches = filter(None, [shipped, [unit for unit in units if not unit.is_shipped]])
    found = [each for bench in benches for each in _apart_if_need_be(bench)]
    return Findings(
        {name: problem for each in found for name, problem in each.problems.items()},
        list(dict.fromkeys(warning for each in found for warning in each.warnings)),
        {name: cases for each in found for name, cases in each.cases.items()},
    )
