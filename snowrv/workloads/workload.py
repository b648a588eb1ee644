"""A workload, and its cases: inputs with their expected outputs, and the calls that test them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, Field, create_model

from snowrv.errors import BadInputError
from snowrv.support.documents import between, validate
from snowrv.support.python import PythonFunction
from snowrv.workloads.calls import Buffer, Call, Number, Placement, StructArray, Value
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.signature import MAX_BYTES, MESSAGE, Argument, Hex, Whole, of_length


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    function: str
    signature: tuple[Argument, ...]
    reference: PythonFunction | None
    open: str | None = None
    open_batch: str | None = None
    timed_sizes: tuple[tuple[str, int], ...] = ()
    invocation: Invocation | None = None  # if it is a whole program

    @property
    def is_program(self) -> bool:
        return self.invocation is not None

    @property
    def has_message(self) -> bool:
        return not (self.repeats or self.is_program)

    def of_kind(self, *kinds: str) -> list[Argument]:
        return [argument for argument in self.signature if argument.kind in kinds]

    @property
    def repeats(self) -> int | None:
        """A microbenchmark has these in place of a message."""
        return next((argument.size for argument in self.of_kind("repeats")), None)

    def usual_size(self, argument: Argument) -> int:
        return dict(self.timed_sizes).get(argument.name, argument.size or 0)

    def sample(self, random: Random, size: int, /, **given: Any) -> "Case":
        """A message of `size` bytes. The other inputs are random, or empty if they may be."""
        values: dict[str, Any] = {}
        # The message comes last, so that a stream's keys are the same at every size.
        for argument in sorted(self.of_kind("in", "header", "u"), key=lambda a: a.name == MESSAGE):
            amount = size if argument.name == MESSAGE else self.usual_size(argument)
            draw = random.getrandbits if argument.kind == "u" else random.randbytes
            values[argument.name] = draw(amount)
        values |= given
        return Case(self, self.whole_bytes(values) | values).changed()

    def whole_bytes(self, values: Mapping[str, Any]) -> dict[str, int]:
        """The lengths in bits that take in all of those inputs."""
        return {each.name: 8 * len(values[each.of or ""]) for each in self.of_kind("bits")}

    @cached_property
    def _form(self) -> type[BaseModel]:
        """What a vector file states. A field's own name could clash with one of pydantic's."""
        fields: dict[str, Any] = {}
        for argument in self.of_kind("in", "header", "out", "u", "bits"):
            most = (
                8 * MAX_BYTES if argument.kind == "bits" else (1 << min(64, argument.size or 0)) - 1
            )
            may_be_empty = argument.kind == "in" and not argument.size and argument.name != MESSAGE
            fields[f"field_{argument.name}"] = (
                Annotated[Whole, between(0, most)]
                if argument.kind in ("u", "bits")
                else Annotated[Hex, of_length(argument.size, argument.least)],
                Field(b"" if may_be_empty else ..., alias=argument.name),
            )
        return create_model("Case", __config__=ConfigDict(strict=True), **fields)

    def _stated(self, fields: Mapping[str, Any], origin: str) -> "Case":
        values = validate(self._form, fields, origin).model_dump(by_alias=True)
        for argument in self.of_kind("bits"):
            bits, data = values[argument.name], values[argument.of or ""]
            if len(data) < (size := -(-bits // 8)):
                wanted = f"at least {size} bytes for {bits} bits"
                raise BadInputError(f"{origin}: {argument.of} must have {wanted}, not {len(data)}")
            values[argument.of or ""] = data[:size]
        return Case(self, values)

    def case(self, fields: Mapping[str, Any], origin: str = "the case") -> "Case":
        """From a vector file's fields, of which unknown ones are ignored."""
        case = self._stated(fields, origin)
        for output in self.of_kind("out"):
            if (found := len(case[output.name])) != (size := case.size_of(output)):
                more = f"{output.extra} more than" if output.extra else "as"
                wanted = f"{size} bytes, {more} {output.of} does"
                raise BadInputError(f"{origin}: {output.name} must have {wanted}, not {found}")
        return case

    def answered(self, fields: Mapping[str, Any], origin: str) -> "Case":
        """The reference gives the outputs. One that is stated only sets a length."""
        outputs = {each.name: bytes(self.usual_size(each)) for each in self.of_kind("out")}
        stated = {**outputs, **self.whole_bytes(defaultdict(bytes)), **fields}
        values = validate(self._form, stated, origin).model_dump(by_alias=True)
        return self._stated({**outputs, **self.whole_bytes(values), **fields}, origin).changed()

    def open_batch_call(self, calls: Sequence[Call]) -> Call:
        """Those calls of `open`, each of whose results it stores in a byte."""
        results = bytes((call.returns or 0) % 256 for call in calls)
        verdicts = Buffer("verdicts", b"\x55" * len(calls), True, results, blank=True)
        rows = [[each for each in call.arguments if isinstance(each, Value)] for call in calls]
        return Call(self.open_batch or "", [StructArray(rows), len(rows), verdicts])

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
        if argument.of:
            return len(self[argument.of]) + argument.extra
        if argument.least is not None and argument.name in self.values:
            return len(self[argument.name])
        return self.workload.usual_size(argument)

    def replaced(self, /, **values: Any) -> Self:
        return replace(self, values=self.values | values)

    def changed(self, /, **inputs: Any) -> Self:
        """A copy with other inputs, and the outputs that the reference gives for them."""
        case, reference = self.replaced(**inputs), self.workload.reference
        if not reference:
            return case
        result = reference(*(case[each.name] for each in self.workload.signature if each.is_input))
        results = result if isinstance(result, tuple) else (result,)
        outputs = self.workload.of_kind("out")
        sizes = {output.name: output.size or case.size_of(output) for output in outputs}
        if [len(each) if isinstance(each, bytes) else None for each in results] != [
            *sizes.values()
        ]:
            wanted = ", then ".join(f"{size} bytes for {name}" for name, size in sizes.items())
            raise BadInputError(f"{reference.file}: {reference.name} must return {wanted}")
        pairs = zip(outputs, results, strict=True)
        return case.replaced(**{each.name: whole[: case.size_of(each)] for each, whole in pairs})

    def overwritten_inputs(self, placement: Placement) -> dict[str, bytes]:
        """What a call in place leaves in them."""
        outputs = self.workload.of_kind("out") if placement.in_place else []
        return {each.of: self[each.name][: len(self[each.of])] for each in outputs if each.of}

    def header_of(self, argument: Argument) -> bytes:
        """What comes first in the argument's buffer."""
        headers = self.workload.of_kind("header") if MESSAGE in (argument.name, argument.of) else []
        return b"".join(self[header.name] for header in headers)

    def _value(self, argument: Argument, placement: Placement) -> Value:
        if argument.kind in ("in", "out"):
            place = placement.source if argument.kind == "in" else placement.result
            return place(argument.name, self.header_of(argument) + self[argument.name])
        if argument.kind == "scratch":
            return Buffer(argument.name, bytes(self.size_of(argument)), writable=True)
        is_stated = argument.kind in ("u", "bits")
        number: int = self[argument.name] if is_stated else self.size_of(argument)
        return Number(number, argument.c_bits) if argument.kind == "u" else number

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
                header = self.header_of(output)
                pair = placement.text(header + self[output.of], header + self[output.name])
                texts[output.of], texts[output.name] = pair
        return self._arguments(placement, texts)

    def _opened(self, output: Argument, placement: Placement, genuine: bool) -> Sequence[Buffer]:
        """A text with its tag inside has to be decrypted first, so a forgery leaves zeros."""
        header = self.header_of(output)
        sealed = header + self[output.name]
        if not (genuine or output.extra):
            return placement.locked(sealed)
        released = header + self[output.of or ""] if genuine else header
        return placement.text(sealed, released.ljust(len(sealed), b"\0"))

    def open_call(self, placement: Placement, genuine: bool = True) -> Call:
        """Given a forgery, it must refuse, and release no plaintext."""
        buffers: dict[str, Buffer] = {}
        for output in self.workload.of_kind("out"):
            if output.of:
                buffers[output.of], buffers[output.name] = self._opened(output, placement, genuine)
            else:
                buffers[output.name] = placement.source(output.name, self[output.name])
        arguments = self._arguments(placement, buffers)
        return Call(self.workload.open or "", arguments, returns=0 if genuine else -1)

    def forged(self) -> Self:
        """One bit of the tag is wrong. The tag chooses which, so it varies with the secrets."""
        output = [each for each in self.workload.of_kind("out") if each.size or each.extra][-1]
        content = bytearray(self[output.name])
        tag = content[-output.extra :]
        content[-1 - tag[0] % len(tag)] ^= 1 << tag[-1] % 8
        return self.replaced(**{output.name: bytes(content)})

    def calls(self, placement: Placement) -> list[Call]:
        """Those that test it."""
        workload = self.workload
        calls = [Call(workload.function, self.arguments(placement), workload.repeats)]
        if not workload.open:
            return calls
        return [*calls, self.open_call(placement), self.forged().open_call(placement, False)]


def batch_calls(workload: Workload, cases: Sequence[Case], placement: Placement) -> list[Call]:
    """Those that test the cases together. Every third one that is opened is forged."""
    calls = [workload.batch_call([case.arguments(placement) for case in cases])]
    if not workload.open_batch:
        return calls
    opens = [
        case.open_call(placement) if index % 3 else case.forged().open_call(placement, False)
        for index, case in enumerate(cases)
    ]
    return [*calls, workload.open_batch_call(opens)]
