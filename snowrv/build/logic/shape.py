"""Keeps the part of a circuit that its result needs, and turns its chains into trees."""

import heapq
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from snowrv.build.logic.circuit import FALSE, TABLE_BITS, Bit, Circuit, Value, Wire
from snowrv.build.logic.solver import cone

Tree = int | tuple["Tree", "Tree"]  # a row's number, or two trees that a gate joins

_Row = tuple[int, int]  # an XOR's wire, and which of its operands

# Delays in steps, the delay of an AES round.
_GATE = {"^": 0.08, "&": 0.04, "|": 0.04, "?": 0.09}
_TABLE, _CARRY_LEVEL, _SAVE_LEVEL = 0.55, 0.065, 0.14
_FAN_OUT = 0.02  # for each doubling


@dataclass(frozen=True)
class Statement:
    wire: Wire
    bits: Value  # those of the wire's that it gives
    rows: Sequence[Value]  # operands as wide as those, or a table's index
    tree: Tree = 0  # a gate's rows, with the latest nearest to the root


class Shape:
    def __init__(self, circuit: Circuit, result: Value) -> None:
        self._circuit, self.live = circuit, cone(circuit, result)
        self._uses = Counter(bit >> 1 for bit in result)
        self._nodes: dict[Wire, list[int]] = {}
        for node in sorted(self.live):
            self._nodes.setdefault(circuit.drivers[node], []).append(node)
        for wire, nodes in self._nodes.items():
            for node in nodes if wire.is_gate else nodes[-1:]:
                self._uses.update(bit >> 1 for bit in wire.sources_of(node))
        self._absorbed = set[int]()
        made = [self._statement(wire) for wire in reversed(self._nodes)]
        self._ready = {0: 0.0}
        self.statements = [self._timed(each) for each in reversed(made) if each]
        self.steps = max(map(self._arrival, result))

    def _xor_terms(self, node: int) -> Iterator[tuple[_Row, Bit]]:
        """An XOR that feeds only this one joins it. Each term keeps the row that it had there."""

        def operands(of: int) -> list[tuple[_Row, Bit]]:
            wire = self._circuit.drivers[of]
            numbered = enumerate(wire.operands[of - wire.first])
            return [((wire.first, place), bit) for place, bit in numbered][::-1]

        waiting, drivers = operands(node), self._circuit.drivers
        while waiting:
            row, bit = waiting.pop()
            is_plain = not (drivers[node].is_matrix or drivers[bit >> 1].is_matrix)
            if drivers[bit >> 1].operator == "^" and is_plain and self._uses[bit >> 1] == 1:
                self._absorbed.add(bit >> 1)
                waiting += operands(bit >> 1)
            else:
                yield row, bit

    def _sum_terms(self, wire: Wire, width: int) -> Iterator[Value]:
        """A sum that feeds only this one joins it, so that its carries need not ripple."""
        waiting = [*wire.operands][::-1]
        while waiting:
            term = waiting.pop()[:width]
            inner = self._circuit.drivers[term[0] >> 1]
            uses = Counter(bit >> 1 for bit in term)
            nodes = self._nodes.get(inner, ())
            if inner.whole[:width] == term and all(self._uses[n] == uses[n] for n in nodes):
                self._absorbed.update(nodes)
                waiting += inner.operands[::-1]
            else:
                yield term

    def _xor_rows(self, wire: Wire, nodes: Sequence[int]) -> list[Value]:
        """A dense matrix has a row for each bit that it depends on."""
        columns = [dict(self._xor_terms(node)) for node in nodes]
        inputs = {bit for column in columns for bit in column.values()}
        if wire.is_matrix and len(inputs) < 2 * max(map(len, columns)):
            columns = [{(bit, 0): bit for bit in column.values()} for column in columns]
        rows = sorted({row for column in columns for row in column})
        return [tuple(column.get(row, FALSE) for column in columns) for row in rows]

    def _statement(self, wire: Wire) -> Statement | None:
        nodes = [node for node in self._nodes[wire] if node not in self._absorbed]
        if not nodes or wire.operator == "input":
            return None
        bits = tuple(2 * node for node in nodes)
        if wire.operator == "+":
            width = nodes[-1] - wire.first + 1
            return Statement(wire, wire.bits[:width], [*self._sum_terms(wire, width)])
        if wire.operator == "table":
            return Statement(wire, bits, wire.operands)
        if wire.operator == "^":
            return Statement(wire, bits, self._xor_rows(wire, nodes))
        columns = (wire.operands[node - wire.first] for node in nodes)
        return Statement(wire, bits, [*zip(*columns, strict=True)])

    def _arrival(self, bit: Bit) -> float:
        loads = self._uses[bit >> 1] if bit >> 1 else 1
        return self._ready.get(bit >> 1, 0) + _FAN_OUT * math.log2(max(1, loads))

    def _timed(self, statement: Statement) -> Statement:
        operator, rows = statement.wire.operator, statement.rows
        times = [max(map(self._arrival, row)) for row in rows]
        tree: Tree = 0
        if operator == "+":
            saves = math.ceil(math.log(len(rows) / 2, 1.5))
            carries = 2 + math.log2(len(statement.bits))
            ready = max(times) + _SAVE_LEVEL * saves + _CARRY_LEVEL * carries
        elif operator == "table":
            ready = times[0] + _TABLE * len(rows[0]) / TABLE_BITS
        elif operator == "?":
            ready = max(times) + _GATE["?"]
        else:
            # Rows that are ready at about the same time keep their order.
            heap: list[tuple[float, int, Tree]] = [
                (round(time / _GATE["^"]) * _GATE["^"], row, row) for row, time in enumerate(times)
            ]
            heapq.heapify(heap)
            while heap[1:]:
                a, b = heapq.heappop(heap), heapq.heappop(heap)
                first, second = sorted((a, b), key=lambda each: each[1])
                joined = round(b[0] + _GATE[operator], 6), first[1], (first[2], second[2])
                heapq.heappush(heap, joined)
            ready, _, tree = heap[0]
        self._ready.update((bit >> 1, ready) for bit in statement.bits)
        return Statement(statement.wire, statement.bits, rows, tree)
