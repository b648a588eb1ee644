"""An optimised module of LLVM IR, as lines that can be read and replaced."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from snowrv.build.logic import ir
from snowrv.build.logic.circuit import number_in
from snowrv.build.selection.expressions import from_leaves

NAME = r'(?:"[^"]*"|[\w.$-]+)'
LOCAL = re.compile(f"%{NAME}")

_STATEMENT = re.compile(
    rf"  (?:(%{NAME}) = )?(?:(?:must|no)?tail )?(\w+) ?(.*?)((?:, !\S+ !\d+)*)", re.DOTALL
)
_MOST_CONSTANT_CHARACTERS = 1 << 18
# Another file, or the loader, may give such a constant other contents.
_REPLACEABLE = {"weak", "linkonce", "extern_weak", "externally_initialized"}


@dataclass(frozen=True, eq=False)
class Statement:
    line: int  # in its module
    result: str
    opcode: str
    text: str  # what follows the opcode, less any metadata
    location: str  # the metadata that gives its source line

    @cached_property
    def items(self) -> list[str]:
        return listed(self.text)


@dataclass(eq=False)
class Block:
    label: str
    statements: list[Statement] = field(default_factory=list)
    successors: list["Block"] = field(default_factory=list)  # as its last statement names them
    predecessors: list["Block"] = field(default_factory=list)
    loop: "Block | None" = None  # the head of the innermost one that it is in


@dataclass(frozen=True, eq=False)
class Function:
    name: str
    parameters: list[str]
    blocks: list[Block]  # those that can be reached, each after all that dominate it
    lines: range


def listed(text: str) -> list[str]:
    """Parts a list at the commas that are outside brackets and quotes."""
    items, start, depth = [], 0, 0
    for found in re.finditer(r'"[^"]*"|[][(){}<>,]', text):
        depth += (found[0] in "[({<") - (found[0] in "])}>")
        if found[0] == "," and not depth:
            items.append(text[start : found.start()].strip())
            start = found.end()
    return [*items, text[start:].strip()]


def _linked(blocks: dict[str, Block]) -> list[Block]:
    for block in blocks.values():
        labels = re.findall(f"label (%{NAME})", block.statements[-1].text)
        block.successors = [blocks[label] for label in labels]
    ordered = [*from_leaves(next(iter(blocks.values())), lambda each: each.successors)][::-1]
    place = {block: number for number, block in enumerate(ordered)}
    for block in ordered:
        for successor in dict.fromkeys(block.successors):
            successor.predecessors.append(block)
    for head in ordered:  # outer loops come first

        def earlier(block: Block, head: Block = head) -> list[Block]:
            return [each for each in block.predecessors if place[each] >= place[head]]

        for block in from_leaves(head, earlier) if earlier(head) else ():
            block.loop = head
    return ordered


class Module:
    def __init__(self, text: str) -> None:
        # A statement that LLVM prints on several lines is kept as one.
        self.lines = re.split(r"\n(?!    [^ #]| {10}|  \])", text)
        self.xlen = 32 if re.search(r'(?m)^target datalayout = ".*-p:32:', text) else 64
        features = re.search(r'"target-features"="(.*?)"', text)
        self.extensions = frozenset(re.findall(r"\+(\w+)", features[1] if features else ""))
        self._globals: dict[str, str] = dict(re.findall(rf"(?m)^(@{NAME}) = (.*)", text))
        others = "\n".join(line for line in self.lines if line[:1] in "%@!")
        self._declarations = ir.Module(self._without_pointers(others))

    def _without_pointers(self, text: str) -> str:
        """They are laid out as the integers of their size are."""
        pattern = r'("[^"]*")|(?<![\w.%@$-])ptr\b'
        return re.sub(pattern, lambda found: found[1] or f"i{self.xlen}", text)

    def layout(self, type_text: str) -> ir.Type | None:
        """Nothing, if the type has no fixed size."""
        try:
            return self._declarations.type(self._without_pointers(type_text))
        except (KeyError, ValueError):
            return None

    def _words_before_type(self, symbol: str) -> set[str]:
        stated = re.match(r"(?:\w+ )*?constant ", self._globals.get(symbol, ""))
        return {*stated[0].split()} if stated else set()

    def is_declared_only(self, symbol: str) -> bool:
        return self._globals.get(symbol, "").startswith("external ")

    def exports(self, symbol: str) -> bool:
        words = self._words_before_type(symbol)
        return bool(words) and not words & {"external", "internal", "private"}

    def constant_at(self, symbol: str, offsets: range, bits: int) -> list[int] | None:
        """The numbers at those of the offsets that lie inside it, if it is surely constant."""
        words, text = self._words_before_type(symbol), self._globals.get(symbol, "")
        has_addresses = "@" in re.sub(r'"[^"]*"', "", text)
        if not words or words & _REPLACEABLE or has_addresses or text[_MOST_CONSTANT_CHARACTERS:]:
            return None
        try:
            contents = self._declarations.contents(symbol) or ()
        except (KeyError, ValueError):
            return None
        inside = range(offsets.start, min(offsets.stop, (len(contents) - bits) // 8 + 1))
        values = [contents[8 * at : 8 * at + bits] for at in inside[:: offsets.step]]
        if not values or min(map(min, values)) == ir.UNSET:
            return None
        return [number_in(value) or 0 for value in values]

    def place(self, statement: Statement) -> tuple[str, int]:
        """Its source file, as the compiler was given that, and its line or 0."""
        return self._declarations.place(statement.location)

    def _blocks(self, lines: range) -> dict[str, Block]:
        blocks: dict[str, Block] = {}
        for number in lines:
            if label := re.match(f"({NAME}):", self.lines[number]):
                blocks[f"%{label[1]}"] = Block(f"%{label[1]}")
            elif found := _STATEMENT.fullmatch(self.lines[number]):
                result, opcode, text, metadata = found.groups("")
                location = "".join(re.findall(r"!dbg (!\d+)", metadata))
                if not blocks:  # the first may have no label
                    blocks[""] = Block("")
                next(reversed(blocks.values())).statements.append(
                    Statement(number, result, opcode, text, location)
                )
        return blocks

    def _functions(self) -> Iterator[Function]:
        for number, line in enumerate(self.lines):
            if head := re.match(rf"define [^@]*@({NAME})(\(.*)", line):
                lines = range(number + 1, self.lines.index("}", number))
                yield Function(head[1], LOCAL.findall(head[2]), _linked(self._blocks(lines)), lines)

    @cached_property
    def functions(self) -> Sequence[Function]:
        return [*self._functions()]
