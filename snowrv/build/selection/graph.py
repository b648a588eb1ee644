"""The values of a function, as a graph of operations on words."""

import zlib
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Self

from snowrv.build.selection.expressions import Numbers, Word
from snowrv.build.selection.module import Block, Function, Module, Statement
from snowrv.build.selection.operators import CONSTANT, mask

OPAQUE = "opaque"  # a value that is not computed from others, such as a load or a parameter
CUSTOM = "custom"  # the result of a custom instruction


@dataclass(frozen=True)
class Kind:
    """A type of LLVM's."""

    bits: int
    lanes: str = ""  # of a vector, as in "vscale x 4"
    is_pointer: bool = False

    @property
    def integer(self) -> str:
        return f"<{self.lanes} x i{self.bits}>" if self.lanes else f"i{self.bits}"

    def of(self, bits: int) -> "Kind":
        return Kind(bits, self.lanes)


@dataclass(frozen=True, eq=False)
class Origin:
    block: Block
    statement: Statement


class Node(Word):
    def __init__(
        self,
        operator: str,
        kind: Kind,
        operands: Sequence[Self] = (),
        origin: Origin | None = None,
        *,
        text: str = "",
        number: int = 0,
        entries: Numbers = (),
    ) -> None:
        self.operator, self.kind, self.bits, self.operands = operator, kind, kind.bits, operands
        self.origin, self.number, self.entries = origin, number, entries
        self.text = text  # how the IR names it. Without that, it is written where it is needed
        self.table_place = "", 0  # the symbol and the offset of its entries
        self.scalar: Node | None = None  # which a vector has in every lane
        self.is_strided = False  # whether it grows by a fixed step in each iteration
        self.cost = 0.0  # in instructions
        self.possible = self._possible()
        own = zlib.crc32(f"{operator} {kind.bits} {text} {number}".encode())
        # It settles every tie in the same way, whatever order the nodes were made in.
        self.rank: tuple[int, int] = (
            origin.statement.line if origin else -1,
            hash((own, *(each.rank for each in operands))),
        )

    @property
    def block(self) -> Block | None:
        return self.origin.block if self.origin else None


def constant_node(number: int, kind: Kind, origin: Origin | None) -> Node:
    return Node(CONSTANT, kind.of(kind.bits), origin=origin, number=number & mask(kind.bits))


@dataclass(frozen=True, eq=False)
class Diamond:
    """Branches that do nothing but choose the values of some phis."""

    top: Block
    sides: frozenset[Block]
    join: Block


@dataclass(eq=False)
class Graph:
    module: Module
    function: Function
    named: dict[str, Node] = field(default_factory=dict)
    outside_uses: Counter[Node] = field(default_factory=Counter)  # by statements that are opaque
    diamonds: dict[Block, Diamond] = field(default_factory=dict)  # by where they join
    modelled: set[Statement] = field(default_factory=set)  # which have no effect but their values
