"""A workload's interface: its C function, its arguments, and its host reference."""

from dataclasses import replace
from typing import Annotated, Self

from pydantic import Field, PlainValidator, model_validator

from snowrv.errors import unknown_name
from snowrv.support.documents import Section, Several, between
from snowrv.workloads.calls import MAX_ARGUMENTS, REGISTER_ARGUMENTS
from snowrv.workloads.signature import (
    MAX_BYTES,
    MESSAGE,
    Argument,
    array_bytes,
    factors,
    parse_argument,
)

_Function = Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]
_Size = Annotated[int, between(0, 4096)]


class Tolerance(Section):
    """A floating-point result may be off by `absolute`, plus `relative` times the reference's."""

    relative: Annotated[float, between(0, 1)] = 0
    absolute: Annotated[float, between(0, 1e30)] = 0


class Interface(Section):
    """docs/workspaces.md explains each key."""

    function: _Function | None = None
    arguments: list[Annotated[Argument, PlainValidator(parse_argument)]] = Field(
        default_factory=list
    )
    reference: Several[str] = Field(default_factory=list)
    open: _Function | None = None
    open_batch: _Function | None = None
    timed_sizes: dict[str, Annotated[int, between(0, MAX_BYTES)]] = Field(default_factory=dict)
    elements: str | None = None
    tolerance: Tolerance = Tolerance()
    # The short form.
    key_bytes: _Size | None = None
    iv_bytes: _Size = 0
    output_bytes: _Size | None = None

    @property
    def signature(self) -> tuple[Argument, ...]:
        output = f"output: out[{self.output_bytes or MESSAGE}]"
        short = [f"key: in[{self.key_bytes}]", f"iv: in[{self.iv_bytes}]", "input: in[]", output]
        return tuple(
            replace(each, elements=replace(each.elements, **dict(self.tolerance)))
            if each.elements
            else each
            for each in self.arguments or map(parse_argument, [*short, "bytes: bytes(input)"])
        )

    @model_validator(mode="after")
    def _has_its_sizes(self) -> Self:
        sizes = [each.name for each in self.signature if each.kind == "size"]
        shapes = [*(each.shape for each in self.signature), factors(self.elements or "1")]
        for name in (name for shape in shapes for name in shape):
            if name not in sizes and not (name.isdecimal() and int(name)):
                raise ValueError(
                    f"'{name}' in a shape must be a number above 0, or a '{name}: size'"
                )
        for name in (name for name in sizes if not self.timed_sizes.get(name)):
            raise ValueError(f"timed_sizes.{name} must give the size at which it is usually timed")
        if (total := array_bytes(self.signature, self.timed_sizes)) > MAX_BYTES:
            raise ValueError(f"its arrays have {total:,} bytes; the limit is {MAX_BYTES >> 20} MiB")
        return self

    @model_validator(mode="after")
    def _can_be_called(self) -> Self:
        passed = [each for each in self.signature if each.kind != "return"]
        if len(self.signature) - len(passed) > 1:
            raise ValueError("a function has only one return")
        if any(each.is_float_number for each in passed) and len(passed) > REGISTER_ARGUMENTS:
            raise ValueError(
                f"with a floating-point number, give at most {REGISTER_ARGUMENTS} arguments"
            )
        if self.open and any(each.elements for each in self.signature):
            raise ValueError("open is for ciphers, whose arguments are not typed")
        return self

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        short_keys = self.model_fields_set & {"key_bytes", "iv_bytes", "output_bytes"}
        if short_keys if self.arguments else self.key_bytes is None:
            raise ValueError("give either arguments or key_bytes")
        by_name = {argument.name: argument for argument in self.signature}
        results = {each.output_name for each in self.signature if each.kind == "inout"}
        if results & by_name.keys() or not len(by_name) == len(self.signature) <= MAX_ARGUMENTS:
            raise ValueError(f"give at most {MAX_ARGUMENTS} arguments, each with its own name")
        inputs = [
            name
            for name, argument in by_name.items()
            if argument.kind == "in" and not argument.elements
        ]
        ranges = {each.name: each for each in self.signature if each.least is not None}
        for argument in (argument for argument in self.signature if argument.of):
            if argument.of not in [*inputs, *(ranges if argument.kind == "bytes" else ())]:
                raise ValueError(unknown_name("input", argument.of or "", inputs))
        for name, size in self.timed_sizes.items():
            ranged = ranges.get(name)
            is_size = name in by_name and by_name[name].kind == "size"
            if not (is_size or (ranged and (ranged.least or 0) <= size <= (ranged.size or 0))):
                raise ValueError(f"timed_sizes.{name} must be within an argument's range M..N")
        kinds = {argument.kind for argument in self.signature}
        if "repeats" not in kinds and not (
            self.reference and any(a.is_output for a in self.signature)
        ):
            raise ValueError("it needs a reference and an output, so that each run can be checked")
        unsized = any(
            each == Argument(each.name, "in") or each.kind == "header" for each in self.signature
        )
        if unsized and not any(each.is_message for each in self.signature):
            raise ValueError(f"it needs the argument '{MESSAGE}: in[]', whose size --bytes sets")
        tags = [each for each in self.signature if each.kind == "out" and (each.size or each.extra)]
        if self.open and not tags:
            raise ValueError("open needs an output of fixed size, which is the tag")
        if self.open and tags[-1].least == 0:
            raise ValueError(f"open needs a tag, so {tags[-1].name} must have at least one byte")
        if self.open_batch and not self.open:
            raise ValueError("open_batch needs open")
        return self
