"""Drives units in Verilator, against the functions that the simulators run."""

import re
import struct
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.generate.headers import plugin_headers
from snowrv.build.generate.render import render_file
from snowrv.build.tools import HOST_CXX, MAKE, VERILATOR, run
from snowrv.build.verilog import verilated
from snowrv.errors import ToolError
from snowrv.spec.isa.loading import isa_for
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths
from snowrv.support.digests import Ingredient
from snowrv.support.files import write_files
from snowrv.synth.gates import Operation
from snowrv.synth.operations import SLOTS, operation
from snowrv.synth.tools import TEMPLATES
from snowrv.synth.units import Unit

RANDOM_CASES = 100_000
_FLAGS = (
    *("-Wall", "--top-module", "bench", "bench.sv", "main.cpp"),
    *("--unroll-stmts", "1"),  # unrolled, it takes minutes to build
)
_KEPT_CASES = 2048  # for the pipelined form
_OPERAND_BYTES = 32
_CASE = struct.Struct("<32s32s32s3I")  # as bench/main.cpp writes it, before each subject's result
_WARNING = re.compile(r"^%Warning-(\w+): (?:\./)?([^:]+):(\d+):\d+: (.*)", re.MULTILINE)


@dataclass(frozen=True)
class _Subject:
    unit: Unit
    instruction: Instruction | None


def _subjects(units: Sequence[Unit]) -> list[_Subject]:
    return [_Subject(unit, each) for unit in units for each in unit.instructions or [None]]


@dataclass(frozen=True)
class KeptCases:
    """The bench's first cases, with what the semantics give for each of its subjects."""

    file: Path
    subjects: Sequence[_Subject]

    def of(self, unit: Unit, ports: Sequence[str]) -> Iterator[tuple[Operation, int]]:
        """A unit that serves several instructions gets them in turn."""
        content, size = self.file.read_bytes(), _CASE.size + _OPERAND_BYTES * len(self.subjects)
        own = [pair for pair in enumerate(self.subjects) if pair[1].unit is unit]
        for start, (index, subject) in zip(range(0, len(content), size), cycle(own)):
            fields = _CASE.unpack_from(content, start)
            at = start + _CASE.size + _OPERAND_BYTES * index
            operands = [int.from_bytes(each, "little") for each in fields[: len(SLOTS)]]
            wanted = int.from_bytes(content[at : at + _OPERAND_BYTES], "little")
            if custom := subject.instruction:
                choices = zip(custom.immediates, fields[len(SLOTS) :], strict=False)
                word = custom.encode(
                    {bits.name: bits.numbers[n % len(bits.numbers)] for bits, n in choices}
                )
                registers = dict(zip(SLOTS, operands, strict=True))
                yield operation(unit, ports, custom.mnemonic, word, registers), wanted
            else:
                yield dict(zip(ports, operands, strict=False)), wanted


def _examples(custom: Instruction) -> Iterator[tuple[list[tuple[int, ...]], list[int]]]:
    """A case for each element group of its description's example: operands, and choices."""
    example, size = custom.example, custom.element_bits // 8
    rows = example.rows
    choices = [
        bits.numbers.index(example.immediates.get(bits.name, 0)) for bits in custom.immediates
    ]
    for first in range(0, len(rows["result"]), custom.group_size):
        groups = dict.fromkeys(SLOTS, b"")
        for source in custom.sources:
            moves = source.kind == "vector" or not custom.is_vector
            elements = rows[source.name][first if moves else 0 :][: custom.group_size]
            groups[source.low] = b"".join(each.to_bytes(size, "little") for each in elements)
        padded = (group.ljust(_OPERAND_BYTES, b"\0") for group in groups.values())
        yield [struct.unpack("<8I", group) for group in padded], choices


def bench_sources(units: Sequence[Unit]) -> dict[str, str]:
    isa = isa_for([each.extension.name.lower() for unit in units for each in unit.instructions])
    customs = dict.fromkeys(each for unit in units for each in unit.instructions)
    examples = [case for custom in customs if custom.spec.example for case in _examples(custom)]
    values = {"subjects": _subjects(units), "isa": isa, "slots": SLOTS, "examples": examples}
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
