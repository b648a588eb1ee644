"""What all algorithms share: a case, and a stream as the arguments of one C function."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, PlainSerializer

from snowrv.documents import between
from snowrv.sim.job import Buffer, Call, Table, Value

MAX_BYTES = 4 << 20  # in one call, over all its streams
MAX_STREAMS = 1024


def _from_hex(text: Any) -> bytes:
    if isinstance(text, bytes):
        return text
    try:
        return bytes.fromhex(text)
    except (TypeError, ValueError):
        raise ValueError(f"must be a string of hex digits in pairs, not {text!r:.40}") from None


def _within_limit(data: bytes) -> bytes:
    if len(data) > MAX_BYTES:
        raise ValueError(f"has {len(data):,} bytes; the limit is {MAX_BYTES:,}")
    return data


def of_length(size: int) -> AfterValidator:
    def check(data: bytes) -> bytes:
        if len(data) != size:
            raise ValueError(f"must have {size} bytes ({2 * size} hex digits), not {len(data)}")
        return data

    return AfterValidator(check)


Hex = Annotated[
    bytes, BeforeValidator(_from_hex), AfterValidator(_within_limit), PlainSerializer(bytes.hex)
]
Hex16 = Annotated[Hex, of_length(16)]
U32 = Annotated[int, between(0, 0xFFFFFFFF)]


@dataclass(frozen=True)
class Placement:
    """Where a call's buffers lie: their distance past a 64-byte boundary."""

    in_place: bool = True
    input_offset: int = 0
    output_offset: int = 0

    def __str__(self) -> str:
        sharing = "in place" if self.in_place else "out of place"
        return (
            f"{sharing}, {'misaligned' if self.input_offset or self.output_offset else 'aligned'}"
        )

    def source(self, label: str, content: bytes) -> Buffer:
        return Buffer(label, content, misalignment=self.input_offset)

    def result(self, label: str, expected: bytes) -> Buffer:
        return Buffer(label, b"\xff" * len(expected), True, expected, self.output_offset)

    def text(self, content: bytes, expected: bytes) -> tuple[Buffer, Buffer]:
        """The input and the output of a cipher."""
        if self.in_place:
            shared = Buffer("output", content, True, expected, self.input_offset)
            return shared, shared
        output = Buffer("output", b"\xff" * len(content), True, expected, self.output_offset)
        return self.source("input", content), output

    def locked(self, content: bytes) -> tuple[Buffer, Buffer]:
        """The same, for a call that must leave its output alone."""
        source = self.source("input", content)
        return source, source if self.in_place else self.source("output", bytes(len(content)))


class Case(BaseModel, ABC):
    """Inputs with their expected outputs. Unknown keys are ignored."""

    model_config = ConfigDict(frozen=True, strict=True)

    algorithm: ClassVar[str]  # whose kernels run it

    @abstractmethod
    def calls(self, placement: Placement) -> list[Call]:
        """The calls that test it."""


class Stream(Case):
    """One message under one key."""

    function: ClassVar[str]

    key: Hex
    input: Hex

    @classmethod
    @abstractmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]: ...

    @abstractmethod
    def _outputs(self) -> dict[str, bytes]:
        """What the host reference makes of the inputs."""

    @abstractmethod
    def arguments(self, placement: Placement) -> list[Value]:
        """The function's arguments, which are also the fields of its job in a batch."""

    @classmethod
    def sample(cls, random: Random, size: int, **inputs: Any) -> Self:
        """A stream of `size` bytes whose other inputs are random, unless given."""
        inputs = {**cls._random_inputs(random, size), "input": random.randbytes(size), **inputs}
        return cls.model_construct(**inputs).changed()

    @classmethod
    def described_by(cls) -> list[str | Path]:
        """What defines it outside this package."""
        return []

    def changed(self, **inputs: Any) -> Self:
        """A copy with other inputs, and the outputs that go with them."""
        copy = self.model_copy(update=inputs)
        return copy.model_copy(update=copy._outputs())

    def next_input(self, placement: Placement) -> bytes:
        """What the input's buffer holds after a call."""
        return getattr(self, "output", self.input) if placement.in_place else self.input

    def calls(self, placement: Placement) -> list[Call]:
        return [Call(self.function, self.arguments(placement))]


def batch_call(stream: type[Stream], rows: Sequence[Sequence[Value]]) -> Call:
    return Call(f"{stream.function}_batch", [Table(rows), len(rows)])


def require_same_length(output: bytes, size: int, reason: str) -> None:
    if len(output) != size:
        raise ValueError(f"output must have {size} bytes, {reason}, not {len(output)}")
