"""The arguments of a workload's C function, as its interface declares them."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator

from snowrv.support.hexadecimal import hex_bytes, number_from_text
from snowrv.workloads.elements import TYPES, Elements

MAX_BYTES = 4 << 20  # in one call, over all its streams
MAX_STREAMS = 1024
MESSAGE = "input"  # which --bytes sizes

_FORMS = {
    "in": r"(?P<size>\d+)?",
    "out": r"((?P<least>\d+)\.\.)?(?P<size>\d+)|(?P<of>\w+)(\+(?P<extra>\d+))?",
    "header": r"(?P<least>\d+)\.\.(?P<size>\d+)",
    **dict.fromkeys(["u", "scratch", "repeats"], r"(?P<size>\d+)"),
    "size": "",
    **dict.fromkeys(["bytes", "bits"], r"(?P<of>(?!\d+$)\w+)"),
}
_DECLARATION = re.compile(rf"(\w+):({'|'.join(_FORMS)})[\[(]?([\w.+]*)[\])]?")
_KINDS = (
    "in[N], in[], header[M..N], out[N], out[M..N], out[NAME], out[NAME+N], uN, bytes(NAME), "
    "bits(NAME), scratch[N], repeats(N), size, in TYPE[SHAPE], out TYPE[SHAPE], inout TYPE[SHAPE], "
    f"return TYPE or TYPE, where TYPE is one of {', '.join(TYPES)}"
)
_NUMBER = r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?"
_SHAPE = r"\w+(?:\s*\*\s*\w+)*"
_TYPED = re.compile(
    rf"\s*(?P<name>\w+)\s*:\s*(?:(?P<kind>in|out|inout|return)\s+)?(?P<type>{'|'.join(TYPES)})"
    rf"(?:\s*\[\s*(?P<shape>{_SHAPE})\s*\]|(?=\s|$))\s*"
    rf"(?:(?P<least>{_NUMBER})\s*\.\.\s*(?P<most>{_NUMBER}))?\s*"
)


@dataclass(frozen=True)
class Argument:
    name: str
    kind: str
    size: int | None = None  # in bytes for a buffer, and in bits for a number
    least: int | None = None  # if its size is a range
    of: str | None = None  # the buffer whose length it has or gives
    extra: int = 0  # bytes beyond that length, which are a tag
    elements: Elements | None = None  # if it is typed
    shape: tuple[str, ...] = ()  # of a typed array: numbers and sizes, whose product it has

    @property
    def is_message(self) -> bool:
        """Whether --bytes sizes it."""
        return self == Argument(MESSAGE, "in")

    @property
    def is_float_number(self) -> bool:
        return self.kind == "number" and bool(self.elements and self.elements.is_float)

    @property
    def is_output(self) -> bool:
        return self.kind in ("out", "inout", "return")

    @property
    def output_name(self) -> str:
        """In a case, which has what it held before too."""
        return f"{self.name}_out" if self.kind == "inout" else self.name

    @property
    def is_input(self) -> bool:
        """Whether a case states it, and the reference takes it."""
        return self.kind in ("in", "inout", "header", "u", "number", "bits", "size")

    @property
    def is_key(self) -> bool:
        """A warm-up call has another."""
        return self.kind == "in" and self.name.rpartition("_")[2] == "key"

    @property
    def c_bits(self) -> int:
        """Of the type that holds a number."""
        return 32 if (self.elements.bits if self.elements else self.size or 0) <= 32 else 64

    @property
    def c_type(self) -> str:
        if self.elements and self.shape:
            return f"{'const ' if self.kind == 'in' else ''}{self.elements.c_type}*"
        if self.elements and self.elements.is_float:
            return self.elements.c_type
        if self.kind in ("u", "number"):
            return f"uint{self.c_bits}_t"
        pointers = {"in": "const uint8_t*", "out": "uint8_t*", "scratch": "uint8_t*"}
        return pointers.get(self.kind, "size_t")


def factors(shape: str) -> tuple[str, ...]:
    return tuple(each.strip() for each in shape.split("*"))


def count_of(shape: Sequence[str], sizes: Mapping[str, Any]) -> int:
    return math.prod(int(each) if each.isdecimal() else int(sizes[each]) for each in shape)


def array_bytes(signature: Sequence[Argument], sizes: Mapping[str, Any]) -> int:
    arrays = ((each.elements, each.shape) for each in signature if each.shape)
    return sum(elements.size * count_of(shape, sizes) for elements, shape in arrays if elements)


def _typed(found: re.Match[str]) -> Argument:
    kind, elements = found["kind"] or "number", Elements(found["type"])
    if bool(found["shape"]) != (kind in ("in", "out", "inout")):
        raise ValueError(
            f"'{found[0]}' must have a shape in brackets if, and only if, it is an array"
        )
    if found["least"]:
        ends = [float(n) if re.search("[.eE]", n) else int(n) for n in found.group("least", "most")]
        if kind in ("out", "return") or ends[0] > ends[1]:
            raise ValueError(f"'{found[0]}': only an input has a range, with its lower end first")
        elements.pack(ends)
        elements = replace(elements, bounds=(ends[0], ends[1]))
    shape = factors(found["shape"]) if found["shape"] else ()
    return Argument(found["name"], kind, elements=elements, shape=shape)


def parse_argument(text: Any) -> Argument:
    typed = _TYPED.fullmatch(str(text))
    if typed and (typed["kind"] or typed["least"] or typed["shape"] or typed["type"][0] != "u"):
        return _typed(typed)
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
