"""A workload's interface: its C function, what each argument is, and its host reference."""

import re
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, PlainValidator, model_validator

from snowrv.errors import unknown_name
from snowrv.support.documents import Section, between
from snowrv.workloads.calls import MAX_ARGUMENTS

MAX_BYTES = 4 << 20  # in one call, over all its streams
MAX_STREAMS = 1024
MESSAGE, KEY = "input", "key"  # --bytes sizes the one, and a warm-up call has another of the other

_DECLARATION = re.compile(r"(\w+):(in|out|scratch|bytes|bits|repeats|u(?=\d))[\[(]?(\w*)[\])]?")
_KINDS = "in[N], in[], out[N], out[NAME], uN, bytes(NAME), bits(NAME), scratch[N] or repeats(N)"


@dataclass(frozen=True)
class Argument:
    name: str
    kind: str
    size: int | None  # in bytes for a buffer, and in bits for a number
    of: str | None  # the input whose length it has or gives

    @property
    def is_input(self) -> bool:
        """Whether a case states it, and the reference takes it."""
        return self.kind in ("in", "u", "bits")

    @property
    def c_type(self) -> str:
        if self.kind == "u":
            return "uint32_t" if (self.size or 0) <= 32 else "uint64_t"
        pointers = {"in": "const uint8_t*", "out": "uint8_t*", "scratch": "uint8_t*"}
        return pointers.get(self.kind, "size_t")


def _argument(text: Any) -> Argument:
    if not (found := _DECLARATION.fullmatch("".join(str(text).split()))):
        raise ValueError(f"must be NAME: KIND, where KIND is {_KINDS}; not {text!r:.60}")
    name, kind, detail = found.groups()
    size = int(detail) if detail.isdecimal() else None
    takes_size, takes_name = kind not in ("bytes", "bits"), kind in ("out", "bytes", "bits")
    if not (takes_size if size is not None else takes_name if detail else kind == "in"):
        raise ValueError(f"'{text}' must have the form of {_KINDS}")
    if (size or 0) > (most := 64 if kind == "u" else MAX_BYTES):
        raise ValueError(f"'{text}' is past the limit of {most:,}")
    return Argument(name, kind, size, detail if size is None and detail else None)


def _from_hex(text: Any) -> bytes:
    try:
        data = text if isinstance(text, bytes) else bytes.fromhex(text)
    except (TypeError, ValueError):
        raise ValueError(f"must be a string of hex digits in pairs, not {text!r:.40}") from None
    if len(data) > MAX_BYTES:
        raise ValueError(f"has {len(data):,} bytes; the limit is {MAX_BYTES:,}")
    return data


Hex = Annotated[bytes, BeforeValidator(_from_hex)]  # a byte string in a vector file


def of_length(size: int | None) -> AfterValidator:
    def check(data: bytes) -> bytes:
        if size is not None and len(data) != size:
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
    drawn_first: list[str] = Field(default_factory=list)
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
        for name in {argument.of for argument in self.signature if argument.of} - {*inputs}:
            raise ValueError(unknown_name("input", name, inputs))
        for name in {*self.drawn_first} - by_name.keys():
            raise ValueError(unknown_name("argument", name, by_name))
        kinds = {argument.kind for argument in self.signature}
        if "repeats" not in kinds and not (self.reference and "out" in kinds):
            raise ValueError("it needs a reference and an output, so that each run can be checked")
        if "repeats" not in kinds and by_name.get(MESSAGE) != _argument(f"{MESSAGE}: in[]"):
            raise ValueError(f"it needs the argument '{MESSAGE}: in[]', whose size --bytes sets")
        if self.open and not any(each.kind == "out" and each.size for each in self.signature):
            raise ValueError("open needs an output of fixed size, which is the tag")
        return self
