"""What an extension's and an instruction's YAML may say. docs/instructions.md explains each key."""

import re
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, model_validator

from snowrv.spec.isa.fields import FIELDS, REGISTER_FIELDS
from snowrv.spec.isa.operands import (
    ADDRESS,
    LOADED,
    SIZED_IMMEDIATE,
    STATE_WORD_BITS,
    STORED,
    Layout,
    Operand,
)
from snowrv.support.documents import Format1, Section, between
from snowrv.support.hexadecimal import hex_words
from snowrv.support.yaml import AmbiguousNumber, HexNumber

# The latency rule's count for each thing on an instruction's longest path.
STEPS = {"sbox": 1, "add": 1, "clmul": 2}
_MOST_STEPS = 100

MNEMONIC = r"[a-z][a-z0-9]*(\.[a-z0-9]+)+"

MOST_STATE_BITS = 1024  # of one register

Sew = Literal[8, 16, 32, 64]


class ImmediateDescription(Section):
    bits: Annotated[list[Annotated[int, between(15, 31)]], Field(min_length=2, max_length=2)]
    values: Annotated[list[str], Field(min_length=1)] | None = None
    signed: bool = False

    @model_validator(mode="after")
    def _values_fit(self) -> Self:
        high, low = self.bits
        if high < low or len(self.values or ()) > 2 << (high - low):
            raise ValueError("bits must be [high, low], and wide enough for the values")
        if self.signed and self.values:
            raise ValueError("values are numbered from 0, so give either them or signed")
        return self

    def named(self, name: str) -> Operand:
        high, low = self.bits
        count = len(self.values or ()) or 2 << (high - low)
        least = -count // 2 * self.signed
        numbers = range(least, least + count)
        width, values = high - low + 1, (*(self.values or ()),)
        return Operand(name, low, width, "immediate", Layout(width), numbers=numbers, values=values)


# Those of the I form and of a shift, which no extension need declare.
_STANDARD_IMMEDIATES = {
    "imm12": ImmediateDescription(bits=[31, 20], signed=True),
    "shamt": ImmediateDescription(bits=[24, 20]),
}


class ExtensionDescription(Section):
    format: Format1
    name: Annotated[str, Field(pattern=r"^X[a-z][a-z0-9]+$")]
    title: str = "Custom instructions"
    opcode: Literal["custom-0", "custom-1", "custom-2"] = "custom-0"
    description: str = ""
    rationale: str = ""
    immediates: dict[str, ImmediateDescription] = Field(default_factory=dict)
    state: dict[str, Annotated[int, between(STATE_WORD_BITS, MOST_STATE_BITS)]] = Field(
        default_factory=dict
    )
    instructions: list[str]

    @model_validator(mode="after")
    def _state_can_be_named_and_saved(self) -> Self:
        taken = {*REGISTER_FIELDS, LOADED, STORED, ADDRESS, *self.usable_immediates}
        taken |= {*Example.model_fields, "result"}
        for name, bits in self.state.items():
            if name in taken or SIZED_IMMEDIATE.fullmatch(name):
                raise ValueError(f"state: '{name}' already names an operand; choose another name")
            if not re.fullmatch("[a-z][a-z0-9]*", name):
                raise ValueError(f"state: '{name}' must be lower-case letters and digits")
            if bits % STATE_WORD_BITS:
                raise ValueError(f"state: {name} must have a multiple of {STATE_WORD_BITS} bits")
        return self

    @property
    def usable_immediates(self) -> dict[str, ImmediateDescription]:
        return _STANDARD_IMMEDIATES | self.immediates


def _bit_field(name: str) -> BeforeValidator:
    """Exactly as many zeros and ones as the field is wide are its bits, as manuals print them."""

    def read(value: object) -> object:
        is_bits = re.fullmatch(f"[01]{{{FIELDS[name].width}}}", str(value))
        return int(str(value), 2) if is_bits else value

    return BeforeValidator(read)


class Encoding(Section):
    funct6: Annotated[int, between(0, 63), _bit_field("funct6")] | None = None
    funct7: Annotated[int, between(0, 127), _bit_field("funct7")] | None = None
    funct3: Annotated[int, between(0, 7), _bit_field("funct3")]

    @property
    def fixed(self) -> dict[str, int]:
        return self.model_dump(exclude_none=True)

    def __str__(self) -> str:
        fields = (f"{name}: 0b{bits:0{FIELDS[name].width}b}" for name, bits in self.fixed.items())
        return f"{{{', '.join(fields)}}}"


class Elements(Section):
    sew: Sew
    group: Annotated[int, between(1, 256, power_of_two=True)]


def _words(text: object) -> object:
    if isinstance(text, HexNumber):
        return text.digits
    if isinstance(text, int | AmbiguousNumber):
        raise ValueError("needs quotes, since YAML reads these digits as a number")
    return " ".join(hex_words(text)) if isinstance(text, str) else text


Words = Annotated[str, Field(min_length=1), BeforeValidator(_words)]


class Example(BaseModel):
    """A row of hex elements for each source and result, with lane 0 or the first case first."""

    model_config = ConfigDict(frozen=True, strict=True, extra="allow")
    __pydantic_extra__: dict[str, Words] = Field(init=False)

    immediates: dict[str, int] = Field(default_factory=dict)
    working: str = ""

    @property
    def texts(self) -> dict[str, str]:
        return self.__pydantic_extra__

    @property
    def rows(self) -> dict[str, list[int]]:
        return {name: [int(word, 16) for word in row.split()] for name, row in self.texts.items()}


def _path(stated: Any) -> Any:
    def is_part(part: Any) -> bool:
        return 0 <= part <= _MOST_STEPS if type(part) is int else part in [*STEPS]

    parts = stated if isinstance(stated, list) else [stated]
    if not all(map(is_part, parts)):
        raise ValueError(
            f"cannot be {stated!r:.60}. Leave it out, or list what lies on it, from "
            f"{', '.join(STEPS)} and whole numbers of steps up to {_MOST_STEPS} for other logic, "
            "as in [sbox, 2]; [] is for XORs and wiring alone"
        )
    return parts


class FlowValue(Section):
    """A box in the manual's diagram of an instruction."""

    does: str
    takes: Annotated[list[str], Field(min_length=1)]  # sources, and values before this one


class InstructionDescription(Section):
    """The function gives most of what a file leaves out, and snowrv works out the rest."""

    format: Format1
    mnemonic: Annotated[str, Field(pattern=f"^{MNEMONIC}$")] = ""
    synopsis: str = ""
    encoding: Encoding | None = None
    elements: Elements | None = None  # a vector instruction's
    width: Literal[32, 64] | None = None  # a scalar one's
    sews: Annotated[list[Sew], Field(min_length=1)] | None = None  # a template's
    maskable: Annotated[bool, Field(strict=False)] = False  # yes and no will do
    sources: Annotated[dict[str, str], Field(min_length=1)] = Field(default_factory=dict)
    immediates: Annotated[list[str], Field(max_length=3)] = Field(default_factory=list)
    result: str = ""
    longest_path: Annotated[list[str | int], BeforeValidator(_path)] | None = None
    description: str = ""
    flow: Annotated[dict[str, FlowValue], Field(max_length=20)] = Field(default_factory=dict)
    example: Example | None = None

    @model_validator(mode="after")
    def _flow_is_connected(self) -> Self:
        known: list[str] = [*self.sources]
        for name, value in self.flow.items():
            if unknown := [taken for taken in value.takes if taken not in known]:
                raise ValueError(
                    f"flow: {name} takes {unknown[0]}, which is no source or earlier value"
                )
            if name in known:
                raise ValueError(f"flow: {name} is a source; give the value another name")
            known.append(name)
        return self
