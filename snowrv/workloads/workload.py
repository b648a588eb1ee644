"""A workload, and its cases: inputs with their expected outputs, and the calls that test them."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, create_model

from snowrv.errors import BadInputError
from snowrv.support.documents import between, validate
from snowrv.support.python import PythonFunction
from snowrv.workloads.calls import Buffer, Call, Placement, StructArray, Value, Word
from snowrv.workloads.signature import MAX_BYTES, MESSAGE, Argument, Hex, of_length


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    function: str
    signature: tuple[Argument, ...]
    reference: PythonFunction | None
    open: str | None = None
    drawn_first: tuple[str, ...] = ()
    program_limit: int | None = None  # the instructions after which a whole program is stopped

    @property
    def is_program(self) -> bool:
        return self.program_limit is not None

    @property
    def has_message(self) -> bool:
        return not (self.repeats or self.is_program)

    def of_kind(self, *kinds: str) -> list[Argument]:
        return [argument for argument in self.signature if argument.kind in kinds]

    @property
    def repeats(self) -> int | None:
        """A microbenchmark has these in place of a message."""
        return next((argument.size for argument in self.of_kind("repeats")), None)

    @cached_property
    def _drawing_order(self) -> list[Argument]:
        ranks = {name: rank for rank, name in enumerate(self.drawn_first)}
        drawn = self.of_kind("in", "u")
        return sorted(
            drawn, key=lambda each: (each.name == MESSAGE, ranks.get(each.name, len(ranks)))
        )

    def sample(self, random: Random, size: int, /, **given: Any) -> "Case":
        """A message of `size` bytes. The other inputs are random, or empty if they may be."""
        values: dict[str, Any] = {}
        for argument in self._drawing_order:
            amount = size if argument.name == MESSAGE else argument.size or 0
            draw = random.getrandbits if argument.kind == "u" else random.randbytes
            values[argument.name] = draw(amount)
        values |= given
        lengths = {each.name: 8 * len(values[each.of or ""]) for each in self.of_kind("bits")}
        return Case(self, lengths | values).changed()

    @cached_property
    def _form(self) -> type[BaseModel]:
        """What a vector file states. A field's own name could clash with one of pydantic's."""
        fields: dict[str, Any] = {}
        for argument in self.of_kind("in", "out", "u", "bits"):
            most = (
                8 * MAX_BYTES if argument.kind == "bits" else (1 << min(64, argument.size or 0)) - 1
            )
            is_bytes = argument.kind in ("in", "out")
            may_be_empty = argument.kind == "in" and not argument.size and argument.name != MESSAGE
            fields[f"field_{argument.name}"] = (
                Annotated[Hex, of_length(argument.size)]
                if is_bytes
                else Annotated[int, between(0, most)],
                Field(b"" if may_be_empty else ..., alias=argument.name),
            )
        return create_model("Case", __config__=ConfigDict(strict=True), **fields)

    def case(self, fields: Mapping[str, Any], origin: str = "the case") -> "Case":
        """From a vector file's fields, of which unknown ones are ignored."""
        values = validate(self._form, fields, origin).model_dump(by_alias=True)
        for argument in self.of_kind("bits"):
            bits, data = values[argument.name], values[argument.of or ""]
            if len(data) < (size := -(-bits // 8)):
                wanted = f"at least {size} bytes for {bits} bits"
                raise BadInputError(f"{origin}: {argument.of} must have {wanted}, not {len(data)}")
            values[argument.of or ""] = data[:size]
        case = Case(self, values)
        for argument in self.of_kind("out"):
            if (found := len(values[argument.name])) != (size := case.size_of(argument)):
                wanted = f"{size} bytes, as {argument.of} does"
                raise BadInputError(f"{origin}: {argument.name} must have {wanted}, not {found}")
        return case

    def batch_call(self, rows: Sequence[Sequence[Value]]) -> Call:
        """Each row is the arguments of one call."""
        return Call(f"{self.function}_batch", [StructArray(rows), len(rows)])


@dataclass(frozen=True)
class Case:
    workload: Workload
    values: dict[str, Any]  # of the inputs and the outputs, by name

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    def size_of(self, argument: Argument) -> int:
        return len(self[argument.of]) if argument.of else argument.size or 0

    def replaced(self, /, **values: Any) -> Self:
        return replace(self, values=self.values | values)

    def changed(self, /, **inputs: Any) -> Self:
        """A copy with other inputs, and the outputs that the reference gives for them."""
        case, reference = self.replaced(**inputs), self.workload.reference
        if not reference:
            return case
        result = reference(*(case[each.name] for each in self.workload.signature if each.is_input))
        results = result if isinstance(result, tuple) else (result,)
        sizes = {output.name: case.size_of(output) for output in self.workload.of_kind("out")}
        if [len(each) if isinstance(each, bytes) else None for each in results] != [
            *sizes.values()
        ]:
            wanted = ", then ".join(f"{size} bytes for {name}" for name, size in sizes.items())
            raise BadInputError(f"{reference.file}: {reference.name} must return {wanted}")
        return case.replaced(**dict(zip(sizes, results, strict=True)))

    def overwritten_inputs(self, placement: Placement) -> dict[str, bytes]:
        """What a call in place leaves in them."""
        outputs = self.workload.of_kind("out") if placement.in_place else []
        return {output.of: self[output.name] for output in outputs if output.of}

    def _value(self, argument: Argument, placement: Placement) -> Value:
        if argument.kind in ("in", "out"):
            place = placement.source if argument.kind == "in" else placement.result
            return place(argument.name, self[argument.name])
        if argument.kind == "scratch":
            return Buffer(argument.name, bytes(self.size_of(argument)), writable=True)
        number: int = self[argument.name] if argument.is_input else self.size_of(argument)
        return Word(number) if argument.c_type == "uint32_t" else number

    def _arguments(self, placement: Placement, buffers: Mapping[str, Buffer]) -> list[Value]:
        return [
            buffers[each.name] if each.name in buffers else self._value(each, placement)
            for each in self.workload.signature
        ]

    def arguments(self, placement: Placement) -> list[Value]:
        """The function's arguments, which are also the fields of its job in a batch."""
        texts: dict[str, Buffer] = {}
        for output in self.workload.of_kind("out"):
            if output.of and output.of not in texts:
                pair = placement.text(self[output.of], self[output.name])
                texts[output.of], texts[output.name] = pair
        return self._arguments(placement, texts)

    def open_call(self, placement: Placement, genuine: bool = True) -> Call:
        """Given a forgery, it must refuse, and may not write its output at all."""
        buffers: dict[str, Buffer] = {}
        for output in self.workload.of_kind("out"):
            sealed = self[output.name]
            if output.of:
                pair = (
                    placement.text(sealed, self[output.of]) if genuine else placement.locked(sealed)
                )
                buffers[output.of], buffers[output.name] = pair
            else:
                buffers[output.name] = placement.source(output.name, sealed)
        arguments = self._arguments(placement, buffers)
        return Call(self.workload.open or "", arguments, returns=0 if genuine else -1)

    def calls(self, placement: Placement) -> list[Call]:
        """Those that test it."""
        workload = self.workload
        calls = [Call(workload.function, self.arguments(placement), workload.repeats)]
        if not workload.open:
            return calls
        tag = [output.name for output in workload.of_kind("out") if output.size][-1]
        forged = self.replaced(**{tag: self[tag][:-1] + bytes([self[tag][-1] ^ 1])})
        return [*calls, self.open_call(placement), forged.open_call(placement, genuine=False)]
