"""A workload's interface: its C function, what each argument is, and its host reference."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from snowrv.errors import unknown_name
from snowrv.support.documents import Section, between
from snowrv.support.hexadecimal import hex_bytes, number_from_text
from snowrv.workloads.calls import MAX_ARGUMENTS

MAX_BYTES = 4 << 20  # in one call, over all its streams
MAX_STREAMS = 1024
MESSAGE = "input"  # which --bytes sizes

_FORMS = {
    "in": r"(?P<size>\d+)?",
    "out": r"((?P<least>\d+)\.\.)?(?P<size>\d+)|(?P<of>\w+)(\+(?P<extra>\d+))?",
    "header": r"(?P<least>\d+)\.\.(?P<size>\d+)",
    **dict.fromkeys(["u", "scratch", "repeats"], r"(?P<size>\d+)"),
    **dict.fromkeys(["bytes", "bits"], r"(?P<of>(?!\d+$)\w+)"),
}
_DECLARATION = re.compile(rf"(\w+):({'|'.join(_FORMS)})[\[(]?([\w.+]*)[\])]?")
_KINDS = (
    "in[N], in[], header[M..N], out[N], out[M..N], out[NAME], out[NAME+N], uN, bytes(NAME), "
    "bits(NAME), scratch[N] or repeats(N)"
)


@dataclass(frozen=True)
class Argument:
    name: str
    kind: str
    size: int | None = None  # in bytes for a buffer, and in bits for a number
    least: int | None = None  # if its size is a range
    of: str | None = None  # the buffer whose length it has or gives
    extra: int = 0  # bytes beyond that length, which are a tag

    @property
    def is_input(self) -> bool:
        """Whether a case states it, and the reference takes it."""
        return self.kind in ("in", "header", "u", "bits")

    @property
    def is_key(self) -> bool:
        """A warm-up call has another."""
        return self.kind == "in" and self.name.rpartition("_")[2] == "key"

    @property
    def c_bits(self) -> int:
        """Of the type that holds a number."""
        return 32 if (self.size or 0) <= 32 else 64

    @property
    def c_type(self) -> str:
        if self.kind == "u":
            return f"uint{self.c_bits}_t"
        pointers = {"in": "const uint8_t*", "out": "uint8_t*", "scratch": "uint8_t*"}
        return pointers.get(self.kind, "size_t")


def _argument(text: Any) -> Argument:
    if not (found := _DECLARATION.fullmatch("".join(str(text).split()))):
        raise ValueError(f"must be NAME: KIND, where KIND is {_KINDS}; not {text!r:.60}")
    name, kind, detail = found.groups()
    if not (parts := re.fullmatch(_FORMS[kind], detail)):
        raise ValueError(f"'{text}' must have the form of {_KINDS}")
    given: dict[str, Any] = {
        key: part if key == "of" else int(part) for key, part in parts.groupdict().items() if part
    }
    argument = Argument(name, kind, **given)
    if max(argument.size or 0, argument.extra) > (most := 64 if kind == "u" else MAX_BYTES):
        raise ValueError(f"'{text}' is past the limit of {most:,}")
    if (argument.least or 0) > (argument.size or 0):
        raise ValueError(f"'{text}' must give the smaller size first")
    return argument


def _from_hex(text: Any) -> bytes:
    if not isinstance(text, str | bytes | bytearray | memoryview):
        raise ValueError(f"must be a string of hex digits in pairs, not {text!r:.40}")
    data = hex_bytes(text) if isinstance(text, str) else bytes(text)
    if len(data) > MAX_BYTES:
        raise ValueError(f"has {len(data):,} bytes; the limit is {MAX_BYTES:,}")
    return data


Hex = Annotated[bytes, BeforeValidator(_from_hex)]  # a byte string in a vector file
Whole = Annotated[int, BeforeValidator(number_from_text)]  # and a number there


def of_length(size: int | None, least: int | None = None) -> AfterValidator:
    def check(data: bytes) -> bytes:
        if size is not None and least is not None and not least <= len(data) <= size:
            raise ValueError(f"must have from {least} to {size} bytes, not {len(data)}")
        if size is not None and least is None and len(data) != size:
            raise ValueError(f"must have {size} bytes ({2 * size} hex digits), not {len(data)}")
        return data

    return AfterValidator(check)


_Function = Annotated[str, Field(pattern=r"^[A-Za-z_]\w*$")]
_Size = Annotated[int, between(0, 4096)]


class Interface(Section):
    """docs/workspaces.md explains each key."""

    function: _Function | None = None
    arguments: list[Annotated[Argument, PlainValidator(_argument)]] = Field(default_factory=list)
    reference: str | None = None
    open: _Function | None = None
    open_batch: _Function | None = None
    timed_sizes: dict[str, _Size] = Field(default_factory=dict)
    # The short form.
    key_bytes: _Size | None = None
    iv_bytes: _Size = 0
    output_bytes: _Size | None = None

    @property
    def signature(self) -> tuple[Argument, ...]:
        output = f"output: out[{self.output_bytes or MESSAGE}]"
        short = [f"key: in[{self.key_bytes}]", f"iv: in[{self.iv_bytes}]", "input: in[]", output]
        return tuple(self.arguments or map(_argument, [*short, "bytes: bytes(input)"]))

    @model_validator(mode="after")
    def _is_consistent(self) -> Self:
        short_keys = self.model_fields_set & {"key_bytes", "iv_bytes", "output_bytes"}
        if short_keys if self.arguments else self.key_bytes is None:
            raise ValueError("give either arguments or key_bytes")
        by_name = {argument.name: argument for argument in self.signature}
        if not len(by_name) == len(self.signature) <= MAX_ARGUMENTS:
            raise ValueError(f"give at most {MAX_ARGUMENTS} arguments, each with its own name")
        inputs = [name for name, argument in by_name.items() if argument.kind == "in"]
        ranges = {each.name: each for each in self.signature if each.least is not None}
        for argument in (argument for argument in self.signature if argument.of):
            if argument.of not in [*inputs, *(ranges if argument.kind == "bytes" else ())]:
                raise ValueError(unknown_name("input", argument.of or "", inputs))
        for name, size in self.timed_sizes.items():
            ranged = ranges.get(name)
            if not (ranged and (ranged.least or 0) <= size <= (ranged.size or 0)):
                raise ValueError(f"timed_sizes.{name} must be within an argument's range M..N")
        kinds = {argument.kind for argument in self.signature}
        if "repeats" not in kinds and not (self.reference and "out" in kinds):
            raise ValueError("it needs a reference and an output, so that each run can be checked")
        if "repeats" not in kinds and by_name.get(MESSAGE) != _argument(f"{MESSAGE}: in[]"):
            raise ValueError(f"it needs the argument '{MESSAGE}: in[]', whose size --bytes sets")
        tags = [each for each in self.signature if each.kind == "out" and (each.size or each.extra)]
        if self.open and not tags:
            raise ValueError("open needs an output of fixed size, which is the tag")
        if self.open and tags[-1].least == 0:
            raise ValueError(f"open needs a tag, so {tags[-1].name} must have at least one byte")
        if self.open_batch and not self.open:
            raise ValueError("open_batch needs open")
        return self
