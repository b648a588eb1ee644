"""A core file's rules, which change the timing of some instructions."""

from fnmatch import filter as matching
from functools import cache
from typing import Annotated, Any, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from snowrv.errors import unknown_name
from snowrv.spec.formula import postfix
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.isa.model import Isa
from snowrv.spec.timing import Count, class_members, expanded
from snowrv.support.documents import Section, Values, one_of

ASSUMED = "assumed"  # stands for the vector instructions that the core lacks


def _formula(value: Any) -> Any:
    if not isinstance(value, str | int) or isinstance(value, bool):
        raise ValueError(f"must be a whole number, or a formula in quotes, not {value!r:.40}")
    if isinstance(value, int) and value < 1:
        raise ValueError(f"must be at least 1, not {value}")
    postfix(value)
    return value


Formula = Annotated[Any, AfterValidator(_formula)]


@cache
def _classes(isa: Isa) -> dict[str, list[str]]:
    return class_members() | {"custom": [custom.mnemonic for custom in isa.instructions]}


@cache
def named_by(word: str, isa: Isa) -> frozenset[str]:
    """The mnemonics that fit a pattern with stars and braces, and those of classes that do."""
    classes = _classes(isa)
    mnemonics = [name for members in classes.values() for name in members]
    groups = (group for pattern in expanded(word) for group in matching(classes, pattern))
    found = {name for group in groups for name in classes[group]}
    found |= {name for pattern in expanded(word) for name in matching(mnemonics, pattern)}
    if not found:
        raise ValueError(unknown_name("instruction or class", word, [*classes, ASSUMED], mnemonics))
    return frozenset(found)


class Rule(Section):
    """docs/cores.md explains each key."""

    instructions: str
    sew: Values[Annotated[int, one_of(8, 16, 32, 64)]] | None = None
    lmul: Values[Annotated[float, one_of(0.125, 0.25, 0.5, 1, 2, 4, 8)]] | None = None
    fields: Values[Annotated[int, one_of(*range(1, 9))]] | None = None
    alignment: Values[Annotated[int, one_of(1, 2, 4, 8, 16, 32, 64, 128)]] | None = None
    masked: bool | None = None
    cycles: Formula = None
    latency: Formula = None
    unit: Annotated[str, Field(pattern=r"^\w+$")] | None = None
    pipes: Count | None = None
    waits_for_result: bool | None = None

    @field_validator("instructions")
    @classmethod
    def _names_instructions(cls, words: str) -> str:
        for word in words.split() or [words]:
            if word != ASSUMED:
                named_by(word, load_isa())
        return words

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        effects = ("cycles", "latency", "unit", "pipes", "waits_for_result")
        if all(getattr(self, name) is None for name in effects):
            raise ValueError(f"the rule changes nothing; give it one of {', '.join(effects)}")
        return self

    @property
    def conditions(self) -> dict[str, list[float]]:
        stated = self.model_dump(include={"sew", "lmul", "fields", "alignment"}, exclude_none=True)
        return stated | ({} if self.masked is None else {"masked": [int(self.masked)]})

    def mnemonics(self, isa: Isa, assumed: frozenset[str]) -> frozenset[str]:
        words = self.instructions.split()
        return frozenset().union(*(assumed if w == ASSUMED else named_by(w, isa) for w in words))
