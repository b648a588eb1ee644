"""The expressions of instructions' functions, from their optimised IR."""

import math
from collections.abc import Container, Iterator, Sequence
from functools import cache
from itertools import product
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.logic.calls import call_of, inputs_of
from snowrv.build.logic.translate import ir_of
from snowrv.build.selection.expressions import (
    Expression,
    Numbers,
    apply,
    constant,
    from_leaves,
    given,
)
from snowrv.build.selection.graph import OPAQUE, Node
from snowrv.build.selection.matching import Pattern, Source
from snowrv.build.selection.module import Function, Module
from snowrv.build.selection.reading import graph_of
from snowrv.build.tools import CLANG
from snowrv.spec.isa.model import Instruction, Isa

# So that no call, loop or vector is left.
_FLAGS = (
    *("-std=c++20", "-O2", "-S", "-emit-llvm", "-w", "-fconstexpr-steps=100000000"),
    *("-fno-vectorize", "-fno-slp-vectorize", "-fno-discard-value-names", "-fno-exceptions"),
    *("-mllvm", "-inline-threshold=1000000", "-mllvm", "-unroll-threshold=1000000"),
    *("-mllvm", "-unroll-max-upperbound=64", "-Wno-invalid-constexpr"),
)
_MOST_FIXED = 64  # choices of the immediates, each of which is then compiled on its own


def why_never_selected(instruction: Instruction) -> str | None:
    """By its operands alone."""
    places = {each.place for each in instruction.operands} - {"immediate"}
    if len(instruction.results) != 1 or not instruction.sources:
        return "it needs a source, and exactly one result"
    if not places <= {"integer", "vector"}:
        return "it has an operand that is not one integer or vector register"
    if instruction.group_size > 1 or any(each.bits > 64 for each in instruction.registers):
        return "it works on element groups"
    if instruction.is_vector and not any(each.is_vector for each in instruction.sources):
        return "it has no vector source"
    return None


def _choices(instruction: Instruction) -> list[Numbers]:
    """Of its immediates. If there are too many, they stay open."""
    ranges = [each.numbers for each in instruction.immediates]
    return [*product(*ranges)] if math.prod(map(len, ranges)) <= _MOST_FIXED else [()]


def _entry(number: int, instruction: Instruction, immediates: Numbers) -> str:
    """A C function of the sources, which calls the instruction's as the simulators do."""
    names = [each.name for each in instruction.immediates]
    fixed = dict(zip(names, immediates, strict=False))
    parameters = [f"std::uint{each.bits}_t {each.name}" for each in instruction.sources]
    parameters += [f"int {name}" for name in names if name not in fixed]
    pointers = (f"(const std::byte*)&{each.name}" for each in inputs_of(instruction))
    result = f"std::uint{instruction.results[0].bits}_t"
    return f"""
extern "C" {result} entry{number}({", ".join(parameters)}) {{
  {"".join(f"const int {name} = {value};" for name, value in fixed.items())}
  {result} result;
  {call_of(instruction)}({{{", ".join(pointers)}}}, (std::byte*)&result);
  return result;
}}"""


def _compiled(isa: Isa, entries: Sequence[str]) -> Module:
    headers = {name: header.text for name, header in isa.headers.items()}

    def build(folder: Path) -> None:
        (folder / "ir").write_text(ir_of(headers, entries, _FLAGS), "utf-8")

    key = [CLANG.version, *_FLAGS, *headers, *headers.values(), *entries]
    folder = cached("patterns", key, build)
    return Module((folder / "ir").read_text("utf-8"))


def _returned(module: Module, function: Function) -> Expression | None:
    """Nothing, if that needs a loop, a call or a variable in memory."""
    graph = graph_of(module, function)
    returns = [it for block in function.blocks for it in block.statements if it.opcode == "ret"]
    if len(returns) != 1 or not (result := graph.named.get(returns[0].text.split()[-1])):
        return None
    made: dict[Node, Expression] = {}
    for node in from_leaves(result, lambda each: each.operands):
        if node.is_constant:
            made[node] = constant(node.number, node.bits)
        elif node.kind.lanes or (node.operator == OPAQUE and node.text not in function.parameters):
            return None
        elif node.operator == OPAQUE:
            made[node] = given(function.parameters.index(node.text), node.bits)
        else:
            operands = (made[each] for each in node.operands)
            made[node] = apply(node.operator, node.bits, *operands, entries=node.entries)
    return made[result]


def _patterns(isa: Isa, extensions: Container[str]) -> Iterator[tuple[Pattern, Instruction]]:
    members = (each for each in isa.instructions if each.extension.name in extensions)
    usable = (each for each in members if not why_never_selected(each))
    forms = [(it, choice) for each in usable for it in each.at_each_sew for choice in _choices(it)]
    module = _compiled(isa, [_entry(number, *form) for number, form in enumerate(forms)])
    functions = {each.name: each for each in module.functions}
    for number, (instruction, immediates) in enumerate(forms):
        if function := _returned(module, functions[f"entry{number}"]):
            sources = tuple(Source(each.bits, each.is_vector) for each in instruction.sources)
            left_open = tuple(each.numbers for each in instruction.immediates if not immediates)
            yield (
                Pattern(instruction.mnemonic, sources, function, immediates, left_open),
                instruction,
            )


@cache
def patterns_of(isa: Isa, extensions: frozenset[str]) -> dict[Pattern, Instruction]:
    """Each with its instruction, at its SEW."""
    return dict(_patterns(isa, extensions))
