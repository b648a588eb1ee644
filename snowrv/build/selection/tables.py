"""Sees a load from a constant as a look-up in a table, whatever the table is called."""

import math
from dataclasses import dataclass

from snowrv.build.logic.memory import MOST_INDEX_BITS
from snowrv.build.selection.graph import Kind, Node, Origin, constant_node
from snowrv.build.selection.module import Module
from snowrv.build.selection.operators import TABLE

_MOST_ENTRIES = 1 << MOST_INDEX_BITS


@dataclass(frozen=True)
class Address:
    base: str
    offset: int = 0
    terms: tuple[tuple[Node, int], ...] = ()  # each index, and the bytes in one step of it

    def plus(self, other: "Address") -> "Address":
        return Address(self.base, self.offset + other.offset, self.terms + other.terms)

    def scaled(self, kind: Kind, origin: Origin, unit: int = 1) -> list[Node]:
        """What it adds to its base, in units of so many bytes."""
        terms = []
        for index, size in self.terms:
            term, scale = index, size // unit
            if term.bits != kind.bits:
                term = Node("sext" if term.bits < kind.bits else "trunc", kind, [term], origin)
            if scale != 1:
                is_shift = scale.bit_count() == 1
                by = constant_node(scale.bit_length() - 1 if is_shift else scale, kind, origin)
                term = Node("shl" if is_shift else "mul", kind, [term, by], origin)
            terms.append(term)
        return terms + ([constant_node(self.offset // unit, kind, origin)] if self.offset else [])


def _index_and_offsets(address: Address, kind: Kind, origin: Origin) -> tuple[Node, range]:
    """An index that cannot be negative needs only the entries that it can reach."""
    (index, size), *others = address.terms
    is_natural = not address.offset or not index.possible >> index.bits - 1
    if not others and is_natural and index.possible:
        index = index.operands[0] if index.operator == "zext" else index
        zeros = (index.possible & -index.possible).bit_length() - 1
        offsets = range(address.offset, address.offset + size * index.possible + 1, size << zeros)
        by = constant_node(zeros, index.kind, origin)
        return Node("lshr", index.kind, [index, by], origin) if zeros else index, offsets
    unit = math.gcd(*(size for _, size in address.terms))
    terms = address.scaled(kind, origin, unit)
    return Node("add", kind, terms, origin), range(address.offset % unit, 1 << kind.bits - 1, unit)


def table_at(module: Module, address: Address, kind: Kind, origin: Origin) -> Node | None:
    """An index outside the constant is undefined, so it may give anything."""
    is_indexed = address.terms and all(
        size and index.kind.lanes == kind.lanes for index, size in address.terms
    )
    if not is_indexed or kind.bits % 8 or not address.base.startswith("@"):
        return None
    index, offsets = _index_and_offsets(address, kind.of(module.xlen), origin)
    if offsets.start < 0:
        return None
    entries = module.constant_at(address.base, offsets[: _MOST_ENTRIES + 1], kind.bits)
    if not entries or len(entries) > _MOST_ENTRIES:
        return None
    entries += [0] * ((1 << (len(entries) - 1).bit_length()) - len(entries))
    table = Node(TABLE, kind, [index], origin, entries=(*entries,))
    table.table_place = address.base[1:], offsets.start
    return table
