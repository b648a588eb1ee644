"""Reads the LLVM IR that clang writes without optimising, a function at a time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple, TypeVar

from snowrv.build.logic.circuit import FALSE, Value, constant

T = TypeVar("T")

POINTER_BITS = 64
UNSET = -1  # a bit that nothing has written

_TOKEN = re.compile(r'[%@!c]?"[^"]*"|[%@!#]?[\w.$+-]+|<\{|\}>|\S')
_SIZES = {"void": 0, "half": 2, "float": 4, "double": 8, "ptr": 8, "x86_fp80": 16, "fp128": 16}
_CLOSING = {"(": ")", "[": "]", "{": "}", "<{": "}>", "<": ">"}
_TYPE = re.compile(rf"i\d+$|[%\[{{<]|({'|'.join(_SIZES)})$")
_VALUE = re.compile(
    r'[%@\[{<\d-]|c"|(true|false|null|undef|poison|zeroinitializer|getelementptr|ptrtoint)$'
)
_WORDS = {"true": 1, "false": 0, "null": 0, "zeroinitializer": 0}


class Type(NamedTuple):
    size: int  # in bytes
    alignment: int
    bits: int
    members: tuple[tuple[int, "Type"], ...] = ()  # a structure's, each with its offset
    element: "Type | None" = None  # an array's

    def member(self, index: int) -> tuple[int, "Type"]:
        return (index * self.element.size, self.element) if self.element else self.members[index]


_POINTER = Type(POINTER_BITS // 8, POINTER_BITS // 8, POINTER_BITS)


class Operand(NamedTuple):
    type: Type
    value: str | Value  # a register's name, or a constant
    copied: Type | None = None  # what an argument points to, if the callee gets its own copy


@dataclass
class Instruction:
    result: str
    opcode: str
    location: str = ""
    words: list[str] = field(default_factory=list)  # flags, or a comparison's kind
    types: list[Type] = field(default_factory=list)  # those that stand without a value
    operands: list[Operand] = field(default_factory=list)  # a call's last is its callee
    labels: list[str] = field(default_factory=list)


@dataclass
class Function:
    parameters: list[str]
    blocks: dict[str, list[Instruction]]  # in the order of the source


def _aligned(offset: int, alignment: int) -> int:
    return -(-offset // alignment) * alignment


def _unescaped(text: str) -> bytes:
    escape = re.compile(rb"\\(\\|[0-9A-F]{2})")
    return escape.sub(
        lambda found: found[1] if found[1] == b"\\" else bytes.fromhex(found[1].decode()),
        text.encode(),
    )


def padded(value: Value, kind: Type) -> Value:
    """As memory holds it."""
    return value + (FALSE,) * (8 * kind.size - len(value))


class _Reader:
    def __init__(self, module: "Module", text: str) -> None:
        self._module, self._tokens = module, ["", *reversed(_TOKEN.findall(text))]

    @property
    def next(self) -> str:
        return self._tokens[-1]

    def take(self) -> str:
        return self._tokens.pop()

    def listed(self, item: Callable[[], T]) -> list[T]:
        closing, items = _CLOSING[self.take()], []
        while self.next != closing:
            items.append(item())
            if self.next == ",":
                self.take()
        self.take()
        return items

    def type(self) -> Type:
        if self.next in ("{", "<{"):
            is_packed, members, size, alignment = self.next == "<{", [], 0, 1
            for member in self.listed(self.type):
                own = 1 if is_packed else member.alignment
                members.append((_aligned(size, own), member))
                size, alignment = members[-1][0] + member.size, max(alignment, own)
            size = _aligned(size, alignment)
            return Type(size, alignment, 8 * size, (*members,))
        if (token := self.take()) in ("[", "<"):
            count, _, element, _ = int(self.take()), self.take(), self.type(), self.take()
            size = count * element.size
            return Type(size, element.alignment if token == "[" else size, 8 * size, (), element)
        if token.startswith("%"):
            return self._module.named_type(token)
        bits = 8 * _SIZES[token] if token in _SIZES else int(token[1:])
        size = 1 << (-(-bits // 8) - 1).bit_length() if bits else 0
        return Type(size, max(1, min(size, 16)), bits)

    def skip_attributes(self, wanted: re.Pattern[str]) -> Iterator[str]:
        """Yields their names, and leaves a copied argument's type to its caller."""
        while self.next not in ("", ",") and not wanted.match(self.next):
            yield (word := self.take())
            if word == "align":
                self.take()
            elif self.next == "(":
                while self.take() != ")":
                    pass

    def value(self, kind: Type) -> str | Value:
        if self.next in _CLOSING:
            bits = [FALSE] * kind.bits
            for index, member in enumerate(self.listed(self.constant)):
                start = 8 * kind.member(index)[0]
                bits[start : start + len(member)] = member
            return tuple(bits)
        token = self.take()
        if token in ("getelementptr", "ptrtoint"):
            return self._address_expression(token)[: kind.bits]
        if token[0] in "%@":
            return token if token[0] == "%" else constant(self._module.address(token), kind.bits)
        if token.startswith('c"'):
            return tuple(bit for byte in _unescaped(token[2:-1]) for bit in constant(byte, 8))
        if token in _WORDS or re.fullmatch(r"-?\d+", token):
            return constant(_WORDS[token] if token in _WORDS else int(token), kind.bits)
        return (UNSET,) * kind.bits  # undef, or a floating-point number

    def _address_expression(self, opcode: str) -> Value:
        while self.take() != "(":
            pass
        pointed = (self.type(), self.take())[0] if opcode == "getelementptr" else None
        kind, address = Type(0, 1, 0, (), pointed), self._number()
        while self.take() == ",":
            offset, kind = kind.member(self._number())
            address += offset
        if not pointed:
            self.type(), self.take()
        return constant(address, POINTER_BITS)

    def _number(self) -> int:
        return sum(bit << position for position, bit in enumerate(self.constant()))

    def constant(self) -> Value:
        value = self.operand().value
        assert isinstance(value, tuple)
        return value

    def operand(self) -> Operand:
        return self._after(self.type())

    def _after(self, kind: Type) -> Operand:
        copied = None
        for word in self.skip_attributes(_VALUE):
            if word == "byval":
                (copied,) = self.listed(self.type)
        return Operand(kind, self.value(kind), copied)

    def instruction(self) -> Instruction:
        """Most are an opcode, some flags, and a list of types, operands and labels."""
        result = (self.take(), self.take())[0] if self.next.startswith("%") else ""
        made = Instruction(result, self.take())
        if made.opcode == "call":
            [*self.skip_attributes(_TYPE)]
            made.types = [self.type()]
            while self.next[:1] not in "@%":
                if self.take() == "asm":
                    return Instruction(result, "asm", types=made.types)
            callee = Operand(_POINTER, self.value(_POINTER))
            made.operands = [*self.listed(self.operand), callee]
            return made
        while self.next:
            if self.next == "label":
                made.labels.append((self.take(), self.take())[1][1:])
            elif made.opcode == "phi" and made.types and self.next == "[":
                self.take()
                made.operands.append(Operand(made.types[0], self.value(made.types[0])))
                made.labels.append((self.take(), self.take(), self.take())[1][1:])
            elif self.next in (",", "]") or (self.next == "[" and made.opcode == "switch"):
                self.take()
            elif self._repeats_type(made):
                kind = made.operands[0].type
                made.operands.append(Operand(kind, self.value(kind)))
            elif _TYPE.match(self.next):
                kind = self.type()
                if made.opcode != "phi" and _VALUE.match(self.next):
                    made.operands.append(self._after(kind))
                else:
                    made.types.append(kind)
            else:
                made.words.append(self.take())
        return made

    def _repeats_type(self, made: Instruction) -> bool:
        """The second operand of `add i32 %a, %b` has the first one's."""
        is_binary = made.opcode not in ("extractvalue", "insertvalue", "store", "getelementptr")
        is_first = len(made.operands) == 1 and made.words[-1:] not in (["to"], ["align"])
        return is_binary and is_first and bool(_VALUE.match(self.next))


class Module:
    """Each object in memory has a number, which is the upper half of its address."""

    def __init__(self, text: str) -> None:
        self._types = dict(re.findall(r"(?m)^(%.+?) = type (.*)", text))
        self._globals = dict(re.findall(r'(?m)^(@(?:"[^"]*"|\S+)) = (.*)', text))
        self._metadata = dict(re.findall(r"(?m)^(!\d+) = (.*)", text))
        found = re.findall(r'(?ms)^define [^@]*(@(?:"[^"]*"|[^(]+))(\(.*?)^\}', text)
        self._bodies: dict[str, str] = dict(found)
        self.symbols: list[str] = []  # the first objects
        self.named_type = cache(lambda name: _Reader(self, self._types[name]).type())
        self.function, self.contents = cache(self._function), cache(self._contents)
        self.place = cache(self._place)

    def type(self, text: str) -> Type:
        return _Reader(self, text).type()

    def address(self, symbol: str) -> int:
        if symbol not in self.symbols:
            self.symbols.append(symbol)
        return self.symbols.index(symbol) + 1 << POINTER_BITS // 2

    def _contents(self, symbol: str) -> Value | None:
        """A constant's bits. A variable has none that are known."""
        stated = re.match(r"(?:\w+ )*?constant (.*)", self._globals.get(symbol, ""))
        if not stated or "external" in self._globals[symbol].split()[:2]:
            return None
        operand = _Reader(self, stated[1]).operand()
        assert isinstance(operand.value, tuple)
        return padded(operand.value, operand.type)

    def _function(self, name: str) -> Function | None:
        if name not in self._bodies:
            return None
        head, _, body = self._bodies[name].partition("\n")
        parameters = re.findall(r"(%[\w.$-]+)(?=, |\) [^%]*$)", re.sub(r"\w\(%.*?\)", "", head))
        blocks: dict[str, list[Instruction]] = {}
        for line in re.sub(r"\n(    |  \])", r" \1", body).splitlines():
            if label := re.match(r"([\w.$-]+):", line):
                block = blocks[label[1]] = []
            elif line.strip():
                block.append(
                    _Reader(self, re.sub(r"(, !\w+(\.\w+)? !\d+)+$", "", line)).instruction()
                )
                block[-1].location = "".join(re.findall(r"!dbg (!\d+)", line))
        return Function(parameters, blocks)

    def _place(self, location: str) -> tuple[str, int]:
        """Its file and line."""

        def following(key: str, node: str) -> str:
            return "".join(
                re.findall(rf'\b{key}: (!\d+|\d+|"[^"]*")', self._metadata.get(node, ""))
            )

        file = following("filename", following("file", following("scope", location)))
        return _unescaped(file[1:-1]).decode(), int(following("line", location) or 0)
