"""The timing table: each standard instruction's class and operands, from isa-spec/timing.toml."""

from collections.abc import Iterable, Mapping
from fnmatch import filter as matching
from functools import cache
from typing import Annotated, Any, Self

from bracex import expand
from pydantic import Field, model_validator

from snowrv.errors import unknown_name
from snowrv.spec.operands import parse_operands
from snowrv.support import paths
from snowrv.support.documents import Format1, Section, between, load

Count = Annotated[int, between(1, 16)]


class Units(Section):
    """How many a core has of each kind."""

    integer: Count
    multiply: Count
    branch: Count
    memory: Count
    vector: Count = 1


def expanded(words: str) -> list[str]:
    """As a shell does: "add{,w}" is add and addw."""
    return [name for word in words.split() for name in expand(word)]


class Row(Section):
    operands: str
    instructions: str
    llvm: str = ""

    @model_validator(mode="before")
    @classmethod
    def _from_list(cls, cells: Any) -> Any:
        parse_operands(cells[0])
        return dict(zip(cls.model_fields, cells, strict=False))

    @property
    def names(self) -> list[str]:
        return expanded(self.instructions)

    @property
    def llvm_names(self) -> list[str]:
        return expanded(self.llvm)


class TimingClass(Section):
    unit: str
    latency: int | None = None
    like: str | None = None
    from_unit: bool = False
    runs_alone: bool = False
    gem5: list[str] = Field(default_factory=list)  # operation classes that gem5 itself gives them
    rows: Annotated[list[Row], Field(min_length=1)]


class _Table(Section):
    format: Format1
    cryptography: str
    constant_time: str
    stalls: dict[str, str]
    classes: dict[str, TimingClass]
    extensions: dict[str, str]

    @model_validator(mode="after")
    def _names_what_exists(self) -> Self:
        stated = [name for name, timing in self.classes.items() if not timing.like]
        for timing in self.classes.values():
            if timing.unit not in Units.model_fields:
                raise ValueError(unknown_name("unit", timing.unit, Units.model_fields))
            if timing.like and timing.like not in stated:
                raise ValueError(unknown_name("class", timing.like, stated))
        return self


@cache
def _table() -> _Table:
    return load(_Table, paths.TIMING, "TOML")


def timing_classes() -> dict[str, TimingClass]:
    return _table().classes


def stall_causes() -> dict[str, str]:
    return _table().stalls


def mnemonic_of(name: str) -> str:
    """Without what a row adds in brackets, as in "csrrs(rs1=0)" and "c.jal(rv32)"."""
    return name.partition("(")[0]


@cache
def class_members() -> dict[str, list[str]]:
    return {
        class_name: [mnemonic_of(name) for row in timing.rows for name in row.names]
        for class_name, timing in timing_classes().items()
    }


@cache
def class_of() -> dict[str, str]:
    """By mnemonic."""
    return {name: group for group, members in class_members().items() for name in members}


def _named(words: str, extensions: Mapping[str, frozenset[str]]) -> frozenset[str]:
    """Each word names some of those extensions, or else a class, or else instructions."""

    def members(word: str) -> Iterable[str]:
        if names := matching(extensions, word):
            return (member for name in names for member in extensions[name])
        return class_members().get(word) or matching(class_of(), word)

    return frozenset().union(*map(members, expanded(words)))


@cache
def standard_extensions() -> dict[str, frozenset[str]]:
    """The instructions of each, beyond those of RV64GC and RV32IMAC."""
    found = dict[str, frozenset[str]]()
    for name, words in _table().extensions.items():
        found[name] = _named(words, found)
    # V has every vector instruction that no other extension has.
    vector = frozenset(name for name, group in class_of().items() if group.startswith("vector."))
    return {"v": vector.difference(*found.values())} | found


@cache
def cryptographic_instructions() -> frozenset[str]:
    """Those that only the cryptography extensions have."""
    known = standard_extensions()
    ours = {name for word in expanded(_table().cryptography) for name in matching(known, word)}
    return _named(" ".join(ours), known) - _named(" ".join(known.keys() - ours), known)


@cache
def constant_time_instructions() -> frozenset[str]:
    return _named(_table().constant_time, standard_extensions())
