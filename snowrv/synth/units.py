"""The units in rtl/: the paper's blocks, the ratified ones, and each instruction's datapath."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fnmatch import fnmatchcase
from functools import cache
from pathlib import Path
from typing import NamedTuple

from pydantic import Field

from snowrv.build.logic.instructions import logic_of, require_hardware
from snowrv.build.verilog import generated_file, is_generated, module_files, module_of, sources_of
from snowrv.errors import BadInputError, choose
from snowrv.spec.datapaths import FIELD, FOLDED, GENERATED
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths
from snowrv.support.documents import Format1, Section, load, read

STEP = "aes_round"  # the unit whose delay is one step of the latency rule
_MOST_CYCLES = 64


class _Block(Section):
    title: str
    module: str | None = None
    inputs: list[int]
    output: int
    serves: list[str] = Field(default_factory=list)
    operands: list[str] = Field(default_factory=list)


class _Shared(Section):
    title: str
    serves: list[str]


class _Manifest(Section):
    format: Format1
    blocks: dict[str, _Block]
    shared: dict[str, _Shared]
    families: dict[str, list[str]]


class Fold(NamedTuple):
    cycles: int  # of an operation
    state_bits: int


@dataclass(frozen=True, eq=False)
class Unit:
    name: str
    title: str
    module: str
    sources: tuple[Path, ...]  # its module's first, then all that it needs
    inputs: tuple[int, ...]  # their widths
    output: int
    serves: tuple[str, ...]  # mnemonics
    instructions: tuple[Instruction, ...] = ()  # those of them that are custom
    operands: tuple[str, ...] = ()  # for ratified ones, the field that gives each input
    fold: Fold | None = None

    @property
    def is_shipped(self) -> bool:
        return all(path.is_relative_to(paths.RTL) for path in self.sources)

    @property
    def is_generated(self) -> bool:
        return is_generated(self.sources[0])

    @property
    def parameters(self) -> dict[str, int]:
        return {"FIELD": 1} if self.name.endswith(FIELD) else {}


@cache
def _manifest() -> _Manifest:
    return load(_Manifest, paths.RTL / "units.toml", "TOML")


def _fold(file: Path) -> Fold:
    code = re.sub("//.*", "", read(file, "text"))
    cycles = re.search(r"\(\*\s*cycles\s*=\s*(\d+)\s*\*\)", code)
    state = re.search(r"\[\s*(\d+)\s*:\s*0\s*\]\s*next_state\b", code)
    if not cycles or not 1 <= int(cycles[1]) <= _MOST_CYCLES or not state:
        raise BadInputError(
            f"{file}: a folded unit needs (* cycles = N *) before its module, with N from 1 to "
            f"{_MOST_CYCLES}, and an output next_state whose width is a number, as in [63:0]"
        )
    return Fold(int(cycles[1]), int(state[1]) + 1)


def _plain_units(files: Mapping[str, Path]) -> Iterator[Unit]:
    manifest = _manifest()
    by_mnemonic = {instruction.mnemonic: instruction for instruction in load_isa().instructions}

    def datapath(name: str, title: str, module: str, serves: Sequence[str]) -> Unit:
        members = tuple(by_mnemonic[mnemonic] for mnemonic in serves)
        ports = (members[0].group_bits,), sum(each.bits for each in members[0].results)
        return Unit(name, title, module, sources_of(module, files), *ports, (*serves,), members)

    for name, block in manifest.blocks.items():
        module = block.module or name
        ports = (tuple(block.inputs), block.output)
        sources, operands = sources_of(module, files), tuple(block.operands)
        yield Unit(
            name, block.title, module, sources, *ports, tuple(block.serves), operands=operands
        )
    own = [
        (name, each.spec.synopsis, module_of(each, files), each.function, [name])
        for name, each in by_mnemonic.items()
    ]
    own += [(name, each.title, name, name, each.serves) for name, each in manifest.shared.items()]
    for name, title, module, stem, serves in own:
        if module in files:
            yield datapath(name, title, module, serves)
        if (folded := f"{stem}_folded") in files:
            unit = datapath(name + FOLDED, f"{title}, folded", folded, serves)
            yield replace(unit, fold=_fold(files[folded]))


def all_units(replacements: Sequence[Path] = ()) -> dict[str, Unit]:
    """A module in a later folder replaces one of that name in an earlier one."""
    units = {}
    for unit in _plain_units(module_files(replacements)):
        units[unit.name] = unit
        if not unit.fold and "parameter FIELD" in read(unit.sources[0], "text"):
            name = unit.name + FIELD
            units[name] = replace(unit, name=name, title=f"{unit.title}, in field logic")
    return units


def generated_twins(units: Iterable[Unit]) -> dict[str, Unit]:
    """What each instruction's function would give in place of its written unit."""
    own = {
        unit.instructions[0]: unit
        for unit in units
        if unit.instructions
        and unit.name == unit.instructions[0].mnemonic
        and not unit.is_generated
    }
    twins, files = {}, module_files()
    for instruction, logic in logic_of(load_isa(), [*own]).items():
        unit, module = own[instruction], f"{instruction.function}_generated"
        if logic.verilog:
            file = generated_file(module, logic)
            name, sources = unit.name + GENERATED, sources_of(module, files | {module: file})
            twins[name] = replace(unit, name=name, module=module, sources=sources)
    return twins


def find_units(names: Sequence[str]) -> list[Unit]:
    """No names means every unit. The step's unit is always among them."""
    units = all_units()
    compared = [name.removesuffix(GENERATED) for name in names if name.endswith(GENERATED)]
    units |= generated_twins(units[name] for name in compared if name in units) if compared else {}
    lacking = {name.removesuffix(GENERATED) for name in names if name not in units}
    require_hardware(
        load_isa(), [each for each in load_isa().instructions if each.mnemonic in lacking]
    )
    return [choose("unit", name, units) for name in dict.fromkeys([*(names or units), STEP])]


def families() -> dict[str, frozenset[str]]:
    """The mnemonics that a design has all or none of. An extension is one, unless it is split."""
    served = {name: unit for unit in all_units().values() for name in unit.serves}
    found = {
        family: {name for name in served if any(fnmatchcase(name, each) for each in patterns)}
        for family, patterns in _manifest().families.items()
    }
    declared = {name for members in found.values() for name in members}
    for custom in load_isa().instructions:
        if custom.mnemonic not in declared:
            found.setdefault(custom.extension.name.lower(), set()).add(custom.mnemonic)
    return {family: frozenset(members) for family, members in found.items()}
