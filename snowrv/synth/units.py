"""The units in rtl/: the paper's blocks, the ratified ones, and each instruction's datapath."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from pydantic import Field

from snowrv.errors import choose
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Instruction
from snowrv.support import paths, workspace
from snowrv.support.documents import Format1, Section, load, read

FIELD = "-field"  # ends the name of a unit whose S-boxes are field logic
STEP = "aes_round"  # the unit whose delay is one step of the latency rule


class _Block(Section):
    title: str
    module: str | None = None
    inputs: list[int]
    output: int
    serves: list[str] = Field(default_factory=list)


class _Shared(Section):
    title: str
    serves: list[str]


class _Manifest(Section):
    format: Format1
    blocks: dict[str, _Block]
    shared: dict[str, _Shared]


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

    @property
    def is_shipped(self) -> bool:
        return all(path.is_relative_to(paths.RTL) for path in self.sources)

    @property
    def parameters(self) -> dict[str, int]:
        return {"FIELD": 1} if self.name.endswith(FIELD) else {}


def _sources(module: str, files: Mapping[str, Path]) -> tuple[Path, ...]:
    """Each module has a file of its name."""
    found = [files[module]]
    for path in found:
        code = re.sub("//.*", "", read(path, "text"))
        named = (files[word] for word in dict.fromkeys(re.findall(r"\w+", code)) if word in files)
        found += [path for path in named if path not in found]
    return tuple(found)


def _plain_units(folders: Sequence[Path]) -> Iterator[Unit]:
    manifest = load(_Manifest, paths.RTL / "units.toml", "TOML")
    nearby = (path for folder in folders for path in sorted(folder.rglob("*")))
    files = {path.stem: path for path in nearby if path.suffix in (".v", ".vh")}
    by_mnemonic = {instruction.mnemonic: instruction for instruction in load_isa().instructions}

    def datapath(name: str, title: str, module: str, serves: Sequence[str]) -> Unit:
        members = tuple(by_mnemonic[mnemonic] for mnemonic in serves)
        bits = members[0].group_bits
        return Unit(
            name, title, module, _sources(module, files), (bits,), bits, (*serves,), members
        )

    for name, block in manifest.blocks.items():
        module = block.module or name
        ports = (tuple(block.inputs), block.output)
        yield Unit(name, block.title, module, _sources(module, files), *ports, tuple(block.serves))
    for mnemonic, instruction in by_mnemonic.items():
        if instruction.function in files:
            yield datapath(mnemonic, instruction.spec.synopsis, instruction.function, [mnemonic])
    for name, shared in manifest.shared.items():
        yield datapath(name, shared.title, name, shared.serves)


def all_units(replacements: Sequence[Path] = ()) -> dict[str, Unit]:
    """A module in a later folder replaces one of that name in an earlier one."""
    units = {}
    for unit in _plain_units([paths.RTL, *workspace.folders("rtl"), *replacements]):
        units[unit.name] = unit
        if "parameter FIELD" in read(unit.sources[0], "text"):
            name = unit.name + FIELD
            units[name] = replace(unit, name=name, title=f"{unit.title}, in field logic")
    return units


def find_units(names: Sequence[str]) -> list[Unit]:
    """No names means every unit. The step's unit is always among them."""
    units = all_units()
    return [choose("unit", name, units) for name in dict.fromkeys([*(names or units), STEP])]
