"""Writes a circuit as a Verilog module, with a wire for each operation of the C++."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from snowrv.build.logic.circuit import FALSE, TABLE_BITS, TRUE, Bit, Circuit, Value, number_in
from snowrv.build.logic.shape import Shape, Statement, Tree

_NAMES = {"^": "xor", "&": "and", "|": "or", "?": "mux", "+": "sum", "table": "entry"}
_KEPT = "(* keep_hierarchy *) "  # it is mapped once, for its own least delay
_COLUMNS = 100


def _range(width: int) -> str:
    return f"[{width - 1}:0] " if width > 1 else ""


def _literal(value: Value) -> str:
    return f"{len(value)}'h{number_in(value):x}"


class _Writer:
    def __init__(self, circuit: Circuit, shape: Shape) -> None:
        self._circuit, self._shape = circuit, shape
        self._homes: dict[int, tuple[str, int]] = {}  # each node's wire, and its place in that
        self._widths: dict[str, int] = {}
        self._counts = Counter[str]()
        self._read = set[int]()
        self.tables: dict[tuple[int, ...], str] = {}

    def declare(self, name: str, bits: Value) -> str:
        self._homes.update((bit >> 1, (name, place)) for place, bit in enumerate(bits))
        self._widths[name] = len(bits)
        return f"{_range(len(bits))}{name}"

    def _fresh(self, stem: str) -> str:
        """A number keeps it apart from the ports and from Verilog's keywords."""
        self._counts[stem] += 1
        return f"{stem}_{self._counts[stem]}"

    def _runs(self, value: Value) -> Iterator[str]:
        """Of constants, of neighbouring bits of one wire, and of copies of one bit."""
        start = 0
        while start < len(value):
            bit, end = value[start], start + 1
            if bit <= TRUE:
                while end < len(value) and value[end] <= TRUE:
                    end += 1
                yield _literal(value[start:end])
            else:
                name, low = self._homes[bit >> 1]
                step = int(value[end : end + 1] != (bit,))
                while end < len(value) and self._follows(value[end], bit, step * (end - start)):
                    end += 1
                count = end - start if step else 1
                part = f"[{low + count - 1}:{low}]" if count > 1 else f"[{low}]"
                text = "~" * (bit & 1) + name + ("" if count == self._widths[name] else part)
                yield text if step else f"{{{end - start}{{{text}}}}}"
            start = end

    def _follows(self, bit: Bit, first: Bit, distance: int) -> bool:
        name, low = self._homes[first >> 1]
        return (bit ^ first) & 1 == 0 and self._homes.get(bit >> 1) == (name, low + distance)

    def _joined(self, value: Value) -> str:
        runs = [*self._runs(value)]
        return f"{{{', '.join(reversed(runs))}}}" if runs[1:] else runs[0]

    def text(self, value: Value) -> str:
        """The shortest of a concatenation, a masked bit, and a concatenation XOR a constant."""
        self._read.update(bit >> 1 for bit in value)
        forms, varying = [self._joined(value)], {*value} - {FALSE}
        if len(varying) == 1 and TRUE not in varying and FALSE in value:
            mask = _literal(tuple(int(bit != FALSE) for bit in value))
            forms.append(f"({self._joined((*varying,) * len(value))} & {mask})")
        plain, flips = zip(*((bit & ~1, bit & 1) for bit in value), strict=True)
        forms.append(f"({self._joined(plain)} ^ {_literal(flips)})")
        return min(forms, key=len)

    def _tree(self, statement: Statement, tree: Tree) -> str:
        if isinstance(tree, int):
            return self.text(statement.rows[tree])
        text = f" {statement.wire.operator} ".join(self._tree(statement, each) for each in tree)
        return text if tree is statement.tree else f"({text})"

    def _sum(self, statement: Statement, name: str) -> str:
        rows, width = statement.rows, len(statement.bits)
        is_whole = all(bit >> 1 in self._shape.live for bit in statement.bits)
        is_plain = is_whole and len({bit >> 1 for row in rows for bit in row}) == 2 * width
        terms = ", ".join(map(self.text, rows))
        return (
            f"{_KEPT * (is_plain and len(rows) == 2)}adder_tree #({width}, {len(rows)}) "
            f"{self._fresh('add')} (.terms({{{terms}}}), .sum({name}));"
        )

    def _table(self, statement: Statement, name: str) -> str:
        index = statement.rows[0]
        if (entries := statement.wire.entries) not in self.tables:
            self.tables[entries] = self._fresh("TABLE")
        is_whole = len(index) == len(statement.bits) == TABLE_BITS
        padded = self.text(index + (FALSE,) * (TABLE_BITS - len(index)))
        return (
            f"{_KEPT * is_whole}byte_table #({self.tables[entries]}) {self._fresh('look_up')} "
            f"(.x({padded}), .result({name}));"
        )

    def lines(self, statement: Statement) -> Iterator[str]:
        wire, rows = statement.wire, statement.rows
        stem = re.sub(r"\W", "_", wire.name, flags=re.ASCII).lstrip("_0123456789")
        name = self._fresh(stem or _NAMES[wire.operator])
        if wire.operator == "table":
            # Any spare bits of its byte stand for no node, and so get negative numbers.
            spare = (-2 * (wire.first * TABLE_BITS + place) for place in range(TABLE_BITS))
            yield f"wire {self.declare(name, (*wire.bits, *spare)[:TABLE_BITS])};"
            yield self._table(statement, name)
        elif wire.operator == "+":
            yield f"wire {self.declare(name, statement.bits)};"
            yield self._sum(statement, name)
        else:
            if wire.operator == "?":
                value = f"{self.text(rows[0][:1])} ? {self.text(rows[1])} : {self.text(rows[2])}"
            elif len(statement.bits) == 1 and rows[2:] and wire.operator != "^":
                value = f"{wire.operator}{self.text(tuple(row[0] for row in rows))}"
            else:
                value = self._tree(statement, statement.tree)
            yield f"wire {self.declare(name, statement.bits)} = {value};"

    def unread(self) -> str:
        nodes = tuple(2 * node for node in self._homes if node not in self._read)
        parts = groupby(nodes, lambda bit: self._homes[bit >> 1][0])
        return ", ".join(
            name if len(places) == self._widths[name] else f"{name}[{places[-1]}:{places[0]}]"
            for name, bits in parts
            for _, run in groupby(enumerate(bits), lambda at: self._homes[at[1] >> 1][1] - at[0])
            if (places := [self._homes[bit >> 1][1] for _, bit in run])
        )


def _wrapped(line: str) -> str:
    return textwrap.fill(
        line, _COLUMNS, initial_indent="  ", subsequent_indent="      ", break_long_words=False
    )


def _parameter(name: str, entries: tuple[int, ...]) -> str:
    content = bytes(entries).ljust(1 << TABLE_BITS, b"\0")
    lines = (f"    256'h{content[at : at + 32][::-1].hex()}" for at in range(224, -1, -32))
    return f"  localparam [2047:0] {name} = {{  // entry 0 is last\n" + ",\n".join(lines) + "\n  };"


def module_text(name: str, circuit: Circuit, shape: Shape, result: Value) -> str:
    writer = _Writer(circuit, shape)
    inputs = (wire for wire in circuit.wires if wire.operator == "input")
    ports = [f"    input  {writer.declare(wire.name, wire.bits)}," for wire in inputs]
    body: list[str] = []
    for source, statements in groupby(shape.statements, lambda each: each.wire.source):
        body += [f"  // {source}"] if source else []
        body += (_wrapped(line) for each in statements for line in writer.lines(each))
    body.append(_wrapped(f"assign result = {writer.text(result)};"))
    if unread := writer.unread():
        body.append(_wrapped(f"wire unused = &{{{unread}}};"))
    tables = (_parameter(table, entries) for entries, table in writer.tables.items())
    head = [f"module {name} (", *ports, f"    output {_range(len(result))}result", ");"]
    return "\n".join([*head, *tables, *body, "endmodule", ""])
