"""Runs a circuit on given operands, and searches for operands that make some of its bits true."""

from collections.abc import Iterable, Iterator, Mapping
from random import Random

from snowrv.build.logic.circuit import FALSE, TRUE, Bit, Circuit, Value, Wire

Operands = Mapping[str, int]  # by port

_EFFORT = 20_000_000  # of Z3's own steps, which are the same on every machine
_GATES = {"^": "bvxor", "&": "bvand", "|": "bvor"}


class UndecidedError(Exception):
    """The search gave up."""


class Simulation:
    """It follows the circuit as that grows."""

    def __init__(self, circuit: Circuit, operands: Operands) -> None:
        self.operands, self._circuit = operands, circuit
        self._levels, self._wires_done = [0, 1], 0  # by bit

    def _number(self, value: Value) -> int:
        return sum(self._levels[bit] << position for position, bit in enumerate(value))

    def _results(self, wire: Wire) -> Iterator[int]:
        if wire.is_gate:
            for operands in wire.operands:
                levels = [self._levels[bit] for bit in operands]
                if wire.operator == "?":
                    yield levels[2 - levels[0]]
                else:
                    ones = sum(levels)
                    yield {"^": ones & 1, "&": ones == len(levels), "|": ones > 0}[wire.operator]
            return
        number = sum(map(self._number, wire.operands))
        if wire.operator == "input":
            number = self.operands.get(wire.name, 0)
        elif wire.operator == "table":
            number = wire.entries[number]
        yield from (number >> position & 1 for position in range(wire.width))

    def number(self, value: Value) -> int:
        while max(value, default=0) >= len(self._levels):
            for level in [*self._results(self._circuit.wires[self._wires_done])]:
                self._levels += [level, level ^ 1]
            self._wires_done += 1
        return self._number(value)


def cone(circuit: Circuit, bits: Iterable[Bit]) -> set[int]:
    """The nodes that those bits depend on."""
    found, waiting = {0}, [bit >> 1 for bit in bits]
    reached: dict[Wire, int] = {}  # a sum's highest node so far, whose sources have the others'
    while waiting:
        if (node := waiting.pop()) not in found:
            found.add(node)
            wire = circuit.drivers[node]
            if wire.is_gate or node > reached.get(wire, 0):
                reached[wire] = node
                waiting += (bit >> 1 for bit in wire.sources_of(node))
    return found - {0}


def _formula(circuit: Circuit, conditions: Value) -> Iterator[str]:
    """In SMT-LIB, where each node is a vector of one bit."""

    def bit(each: Bit) -> str:
        return (
            f"#b{each}"
            if each <= TRUE
            else f"(bvnot n{each >> 1})"
            if each & 1
            else f"n{each >> 1}"
        )

    def word(value: Value) -> str:
        return f"(concat {' '.join(map(bit, value[::-1]))})" if value[1:] else bit(value[0])

    needed = cone(circuit, conditions)
    facts = circuit.facts.items()
    conditions += tuple(fact for fact, value in facts if any(bit >> 1 in needed for bit in value))
    nodes = sorted(cone(circuit, conditions))
    widths = {circuit.drivers[node]: node - circuit.drivers[node].first + 1 for node in nodes}
    for node in nodes:
        wire = circuit.drivers[node]
        position, name = node - wire.first, f"w{wire.first}"
        if wire.operator == "input" and widths.pop(wire, 0):
            yield f"(declare-const {name} (_ BitVec {wire.width}))"
        elif wire.operator == "+" and (width := widths.pop(wire, 0)):
            terms = " ".join(word(term[:width]) for term in wire.operands)
            yield f"(define-fun {name} () (_ BitVec {width}) (bvadd {terms}))"
        operands = [*map(bit, circuit.gate_of(2 * node)[1])]
        if wire.operator == "table":
            column = "".join(str(entry >> position & 1) for entry in reversed(wire.entries))
            index = word(wire.operands[0] + (FALSE,) * (len(column) - len(wire.operands[0])))
            term = f"((_ extract 0 0) (bvlshr #b{column} {index}))"
        elif wire.operator == "?":
            term = "(ite (= {} #b1) {} {})".format(*operands)
        elif wire.is_gate:
            term = f"({_GATES[wire.operator]} {' '.join(operands)})"
        else:
            term = f"((_ extract {position} {position}) {name})"
        yield f"(define-fun n{node} () (_ BitVec 1) {term})"
    yield from (f"(assert (= {bit(each)} #b1))" for each in conditions)


class Solver:
    """Most questions are answered by operands that it has tried before."""

    def __init__(self, circuit: Circuit) -> None:
        self._circuit, random = circuit, Random(0)
        self._inputs = [wire for wire in circuit.wires if wire.operator == "input"]
        cases = [
            {wire.name: (1 << wire.width) - 1 for wire in self._inputs},
            {wire.name: random.getrandbits(wire.width) for wire in self._inputs},
        ]
        self._tried = [Simulation(circuit, case) for case in cases]

    def operands_for(self, conditions: Value) -> Operands | None:
        """Some that meet every condition, or nothing if none can."""
        if FALSE in conditions:
            return None
        for simulation in self._tried:
            if simulation.number(conditions) == (1 << len(conditions)) - 1:
                return simulation.operands
        import z3  # it is slow to load, and most functions never need it

        solver = z3.SolverFor("QF_BV", ctx=z3.Context())
        solver.set(rlimit=_EFFORT)
        solver.from_string("\n".join(_formula(self._circuit, conditions)))
        if (verdict := solver.check()) == z3.unsat:
            return None
        if verdict != z3.sat:
            raise UndecidedError
        model = solver.model()
        ports = {
            wire.name: z3.BitVec(f"w{wire.first}", wire.width, solver.ctx) for wire in self._inputs
        }
        operands = {name: model.eval(port, True).as_long() for name, port in ports.items()}
        self._tried[2:] = [Simulation(self._circuit, operands), *self._tried[2:3]]
        return operands
