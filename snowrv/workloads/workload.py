"""A workload, and its cases: inputs with their expected outputs, and the calls that test them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from random import Random
from typing import Any, Self

from pydantic import BaseModel

from snowrv.errors import BadInputError
from snowrv.support.documents import validate
from snowrv.support.python import PythonFunction
from snowrv.workloads.c_reference import CFunction
from snowrv.workloads.calls import Buffer, Call, Number, Placement, StructArray, Value
from snowrv.workloads.case_form import amount_text, case_form, with_dimensions
from snowrv.workloads.elements import Elements
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.signature import MESSAGE, Argument, count_of


@dataclass(frozen=True, eq=False)
class Workload:
    name: str
    function: str
    signature: tuple[Argument, ...]
    reference: PythonFunction | CFunction | None
    open: str | None = None
    open_batch: str | None = None
    timed_sizes: tuple[tuple[str, int], ...] = ()
    counted_shape: tuple[str, ...] = ()  # whose product is a call's elements, if that is stated
    invocation: Invocation | None = None  # if it is a whole program

    @property
    def is_program(self) -> bool:
        return self.invocation is not None

    @property
    def has_message(self) -> bool:
        return any(argument.is_message for argument in self.signature)

    @property
    def is_by_call(self) -> bool:
        """Whether its rates are for each call, since it has no message."""
        return not (self.has_message or self.repeats or self.is_program)

    @property
    def returned(self) -> Elements | None:
        return next((argument.elements for argument in self.of_kind("return")), None)

    @property
    def has_batch(self) -> bool:
        """A batch would lose what its calls return."""
        return not (self.repeats or self.returned)

    @property
    def outputs(self) -> list[Argument]:
        return [argument for argument in self.signature if argument.is_output]

    @property
    def usual_dimensions(self) -> dict[str, int]:
        return {argument.name: self.usual_size(argument) for argument in self.of_kind("size")}

    def elements_in_call(self, dimensions: Mapping[str, int]) -> int:
        """By default, those of its largest array."""
        shapes = (
            [self.counted_shape] if self.counted_shape else [each.shape for each in self.signature]
        )
        return max((count_of(shape, dimensions) for shape in shapes if shape), default=0)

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
        values: dict[str, Any] = self.usual_dimensions | given
        drawn = self.of_kind("in", "inout", "header", "u", "number")
        # The message comes last, so that a stream's keys are the same at every size.
        for argument in sorted(drawn, key=lambda each: each.is_message):
            amount = size if argument.is_message else self.usual_size(argument)
            draw = random.getrandbits if argument.kind == "u" else random.randbytes
            values[argument.name] = (
                argument.elements.draw(random, count_of(argument.shape, values))
                if argument.elements
                else draw(amount)
            )
        values |= given
        return Case(self, self.whole_bytes(values) | values).changed()

    def whole_bytes(self, values: Mapping[str, Any]) -> dict[str, int]:
        """The lengths in bits that take in all of those inputs."""
        return {each.name: 8 * len(values[each.of or ""]) for each in self.of_kind("bits")}

    @cached_property
    def _form(self) -> type[BaseModel]:
        return case_form(self.signature)

    def _stated(self, fields: Mapping[str, Any], origin: str) -> "Case":
        values = validate(self._form, fields, origin).model_dump(by_alias=True, exclude_none=True)
        for argument in self.of_kind("bits"):
            bits, data = values[argument.name], values[argument.of or ""]
            if len(data) < (size := -(-bits // 8)):
                wanted = f"at least {size} bytes for {bits} bits"
                raise BadInputError(f"{origin}: {argument.of} must have {wanted}, not {len(data)}")
            values[argument.of or ""] = data[:size]
        return Case(self, with_dimensions(values, self.signature, self.usual_dimensions, origin))

    def case(self, fields: Mapping[str, Any], origin: str = "the case") -> "Case":
        """From a vector file's fields, of which unknown ones are ignored."""
        case = self._stated(fields, origin)
        for output in self.outputs:
            if output.output_name not in case.values:
                raise BadInputError(f"{origin}: {output.output_name} is missing")
            if (found := len(case[output.output_name])) != (size := case.size_of(output)):
                more = f"{output.extra} more than" if output.extra else "as"
                wanted = f"{size} bytes, {more} {output.of} does"
                raise BadInputError(f"{origin}: {output.name} must have {wanted}, not {found}")
        return case

    def answered(self, fields: Mapping[str, Any], origin: str) -> "Case":
        """The reference gives the outputs. One that is stated only sets a length."""
        untyped = (each for each in self.outputs if not each.elements)
        outputs = {each.name: bytes(self.usual_size(each)) for each in untyped}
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
        if argument.elements:
            return argument.elements.size * count_of(argument.shape, self.values)
        if argument.kind == "size":
            return int(self[argument.name])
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
        results = (
            case._by_c(reference)
            if isinstance(reference, CFunction)
            else case._by_python(reference)
        )
        pairs = zip(self.workload.outputs, results, strict=True)
        return case.replaced(
            **{each.output_name: whole[: case.size_of(each)] for each, whole in pairs}
        )

    def plain(self, argument: Argument, name: str) -> Any:
        """A value as Python code takes it, with numbers for what is typed."""
        if not argument.elements:
            return self[name]
        numbers = argument.elements.unpack(self[name])
        return numbers if argument.shape else numbers[0]

    def _by_python(self, reference: PythonFunction) -> list[bytes]:
        signature, outputs = self.workload.signature, self.workload.outputs
        result = reference(*(self.plain(each, each.name) for each in signature if each.is_input))
        is_one = not isinstance(result, tuple) or (len(outputs) == 1 and outputs[0].elements)
        sizes = [output.size or self.size_of(output) for output in outputs]
        with suppress(ValueError):
            pairs = zip(outputs, (result,) if is_one else result, strict=True)
            results = [
                each.elements.pack(value) if each.elements else value for each, value in pairs
            ]
            if [len(each) if isinstance(each, bytes) else None for each in results] == sizes:
                return results
        wanted = ", then ".join(map(amount_text, outputs, sizes))
        raise BadInputError(f"{reference.file}: {reference.name} must return {wanted}")

    def _by_c(self, reference: CFunction) -> list[bytes]:
        workload = self.workload
        sizes = {each.output_name: self.size_of(each) for each in workload.outputs}
        blank = self.replaced(**{name: bytes(size) for name, size in sizes.items()})
        after = reference(blank.arguments(Placement(in_place=False)), workload.returned)
        in_order = sorted(workload.signature, key=lambda each: each.kind == "return")
        held = {each.output_name: data for each, data in zip(in_order, after, strict=False)}
        return [held[name][len(held[name]) - size :] for name, size in sizes.items()]

    def overwritten_inputs(self, placement: Placement) -> dict[str, bytes]:
        """What a call in place leaves in them."""
        outputs = self.workload.of_kind("out") if placement.in_place else []
        return {each.of: self[each.name][: len(self[each.of])] for each in outputs if each.of}

    def header_of(self, argument: Argument) -> bytes:
        """What comes first in the argument's buffer."""
        headers = self.workload.of_kind("header") if MESSAGE in (argument.name, argument.of) else []
        return b"".join(self[header.name] for header in headers)

    def _typed(self, argument: Argument, elements: Elements, placement: Placement) -> Value:
        """An array is always aligned to its elements."""
        name, bits = argument.name, argument.c_bits
        if argument.kind == "number":
            whole = int.from_bytes(self[name], "little", signed=elements.type[0] == "i")
            return Number(whole % (1 << bits), bits, elements.is_float)
        buffer = (placement.source if argument.is_input else placement.result)(name, self[name])
        if argument.kind == "inout":
            buffer = replace(buffer, writable=True, expected=self[argument.output_name])
        return replace(buffer, misalignment=buffer.misalignment * elements.size, elements=elements)

    def _value(self, argument: Argument, placement: Placement) -> Value:
        if argument.elements:
            return self._typed(argument, argument.elements, placement)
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
            if each.kind != "return"
        ]

    @property
    def result(self) -> Buffer | None:
        """What the function must return."""
        for each in self.workload.of_kind("return"):
            return Buffer(each.name, b"", expected=self[each.name], elements=each.elements)
        return None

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
        calls = [Call(workload.function, self.arguments(placement), workload.repeats, self.result)]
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
