"""Reads a function's statements into a graph. What it does not understand stays opaque."""

import re
from collections import Counter
from collections.abc import Sequence

from snowrv.build.selection import operators
from snowrv.build.selection.costs import price
from snowrv.build.selection.diamonds import chosen_in, diamond_at
from snowrv.build.selection.graph import OPAQUE, Graph, Kind, Node, Origin, constant_node
from snowrv.build.selection.module import LOCAL, NAME, Block, Function, Module, Statement, listed
from snowrv.build.selection.operators import ASSOCIATIVE, CASTS, DIVISIONS, SHIFTS
from snowrv.build.selection.tables import Address, table_at

_MOST_TERMS = 32
_MOST_BITS = 128
_FLAGS = re.compile(r"(?:(?:nuw|nsw|nusw|exact|disjoint|nneg|inbounds|samesign) )*")
_TYPED = re.compile(
    r"(?:<((?:vscale x )?\d+) x )?(i\d+|ptr)>? (?:(?:noundef|nonnull|align \d+|range\(.*?\)) )*(.*)"
)
_SPLAT = re.compile(r"(?:splat \(|shufflevector \(.*? insertelement \(.*? poison, )i\d+ (-?\w+).*")
_CALL = re.compile(
    r"(?:noundef |range\(.*?\) )*(.*?) @llvm\.([a-z.]+)\.(?:nx)?v?\d*i\d+\S*\((.*)\).*"
)
_WORDS = {"true": 1, "false": 0, "zeroinitializer": 0}
# How many operands each has, without the flag that may follow.
_INTRINSICS = (
    dict.fromkeys(("abs", *operators.COUNTS, *operators.REVERSALS), 1)
    | dict.fromkeys((*operators.EXTREMES, *operators.SATURATING), 2)
    | dict.fromkeys(operators.FUNNELS, 3)
)


class _OpaqueError(Exception):
    """The statement is none that the graph can hold."""


def _number(text: str) -> int | None:
    """That of a constant, or of a vector that has the same one in every lane."""
    if splat := _SPLAT.fullmatch(text):
        text = splat[1]
    elif text.startswith("<") and len(lanes := {*listed(text[1:-1])}) == 1:
        text = lanes.pop().split()[-1]
    return int(text) if re.fullmatch(r"-?\d+", text) else _WORDS.get(text)


class _Reader:
    def __init__(self, module: Module, function: Function, others: Sequence[Module]) -> None:
        self.graph, self._others = Graph(module, function), others
        statements = [each for block in function.blocks for each in block.statements]
        self._defining = {each.result: each for each in statements}
        self._uses = Counter(name for each in statements for name in LOCAL.findall(each.text))
        self._addresses: dict[str, Address] = {}
        self._blocks = {each: block for block in function.blocks for each in block.statements}
        self._origin: Origin

    def _typed(self, text: str) -> tuple[Kind, str]:
        if not (found := _TYPED.fullmatch(text)):
            raise _OpaqueError
        lanes, element, value = found.groups("")
        bits = self.graph.module.xlen if element == "ptr" else int(element[1:])
        if bits > _MOST_BITS:
            raise _OpaqueError
        return Kind(bits, lanes, element == "ptr"), value

    def _value(self, kind: Kind, text: str) -> Node:
        if (number := _number(text)) is not None and not kind.is_pointer:
            return constant_node(number, kind, self._origin)
        key = text if text[0] in "%@" else f"{kind} {text}"
        if key not in self.graph.named:
            defining = self._defining.get(text)
            origin = Origin(self._blocks[defining], defining) if defining else None
            self.graph.named[key] = node = Node(OPAQUE, kind, origin=origin, text=text)
            node.scalar = self._splatted(defining) if defining else None
            node.is_strided = bool(defining and self._is_induction(defining))
        return self.graph.named[key]

    def _operand(self, text: str) -> Node:
        return self._value(*self._typed(text))

    def _splatted(self, statement: Statement) -> Node | None:
        if statement.opcode != "shufflevector" or not statement.text.endswith("zeroinitializer"):
            return None
        inserted = self._defining.get(statement.items[0].split()[-1])
        if inserted and inserted.opcode == "insertelement" and inserted.text.endswith(" 0"):
            return self._operand(inserted.items[1])
        return None

    def _is_induction(self, phi: Statement) -> bool:
        steps = filter(None, map(self._defining.get, LOCAL.findall(phi.text)))
        return phi.opcode == "phi" and any(
            step.opcode in ("add", "getelementptr")
            and phi.result in (names := LOCAL.findall(step.text))
            and all(
                self._blocks[self._defining[name]].loop is not self._blocks[phi].loop
                for name in names
                if name != phi.result and name in self._defining
            )
            for step in steps
        )

    def _node(self, operator: str, kind: Kind, *operands: Node) -> Node:
        """A term that is only for this sum, or its like, gives its own terms instead."""
        if operator in ASSOCIATIVE:
            terms: list[Node] = []
            for each in operands:
                is_own = each.block is self._origin.block and self._uses[each.text] <= 1
                fits = 1 < len(each.operands) < _MOST_TERMS - len(terms)
                terms += each.operands if each.operator == operator and is_own and fits else [each]
            operands = (*terms,)
        return Node(operator, kind, operands, self._origin)

    def _address(self, text: str) -> Address:
        """Of getelementptr's operands."""
        module, (pointed, base, *indices) = self.graph.module, listed(_FLAGS.sub("", text, 1))
        if not (array := module.layout(f"[0 x {pointed}]")):
            raise _OpaqueError
        kind, offset, terms = array, 0, []
        for index in map(self._operand, indices):
            if index.is_constant:
                step, kind = kind.member(operators.signed(index.number, index.bits))
                offset += step
            elif kind.element:
                kind = kind.element
                terms.append((index, kind.size))
            else:  # a structure's member, by a vector of numbers
                raise _OpaqueError
        return Address(self._typed(base)[1], offset, (*terms,))

    def _from_symbol(self, pointer: str) -> Address:
        """As far back as getelementptr leads."""
        if expression := re.fullmatch(r"getelementptr [a-z ]*\((.*)\)", pointer):
            address = self._address(expression[1])
        elif pointer in self._addresses:
            address = self._addresses[pointer]
        else:
            return Address(pointer)
        return self._from_symbol(address.base).plus(address)

    def _pointer(self, statement: Statement, text: str) -> Node:
        self._addresses[statement.result] = address = self._address(text)
        base = self._operand(listed(text)[1])
        if base.kind.lanes or any(index.kind.lanes for index, _ in address.terms):
            raise _OpaqueError
        terms = address.scaled(base.kind.of(base.bits), self._origin)
        return self._node("add", base.kind, base, *terms)

    def _table(self, kind: Kind, pointer: Node, onward: Address, origin: Origin) -> Node:
        """A choice between pointers is one between what they lead to."""
        address, module = self._from_symbol(pointer.text).plus(onward), self.graph.module
        if (base := self.graph.named.get(address.base, pointer)).operator == "select":
            condition, *ways = base.operands
            tables = (self._table(kind, way, address, way.origin or origin) for way in ways)
            return Node("select", kind, [condition, *tables], base.origin)
        if module.is_declared_only(address.base):
            module = next((each for each in self._others if each.exports(address.base)), module)
        if kind.is_pointer or not (table := table_at(module, address, kind, origin)):
            raise _OpaqueError
        return table

    def _load(self, kind: Kind, pointer: Node) -> Node:
        loaded = self._table(kind, pointer, Address(""), self._origin)
        return loaded if loaded.entries else Node("or", kind, [loaded], self._origin)

    def _call(self, text: str) -> Node:
        if not (found := _CALL.fullmatch(text)):
            raise _OpaqueError
        kind, name, arguments = self._typed(f"{found[1]} _")[0], found[2], listed(found[3])
        if name in ("masked.gather", "vp.gather"):
            mask = self._operand(next(each for each in arguments if " x i1>" in each))
            if mask.is_constant and mask.number:
                return self._load(kind, self._operand(arguments[0]))
        if name not in _INTRINSICS:
            raise _OpaqueError
        return self._node(name, kind, *map(self._operand, arguments[: _INTRINSICS[name]]))

    def _comparison(self, text: str) -> Node:
        predicate, operands = text.split(" ", 1)
        first, second = listed(operands)
        a = self._operand(first)
        pair = [a, self._value(a.kind, second)][:: -1 if "g" in predicate else 1]
        return self._node(predicate.replace("g", "l"), a.kind.of(1), *pair)

    def _phi(self, statement: Statement, block: Block) -> Node:
        if not (diamond := self.graph.diamonds.get(block)):
            raise _OpaqueError
        kind = self._typed(statement.text)[0]
        pairs = re.findall(rf"\[ (.*?), (%{NAME}) \]", statement.text)
        incoming = {label: self._value(kind, value) for value, label in pairs}
        return chosen_in(diamond, incoming, self._operand, self._origin)

    def _computed(self, statement: Statement, block: Block) -> Node:
        opcode, text = statement.opcode, _FLAGS.sub("", statement.text, 1)
        if opcode in (*ASSOCIATIVE, *SHIFTS, *DIVISIONS, "sub", "mul"):
            first, second = listed(text)
            a = self._operand(first)
            b = self._value(a.kind, second)
            if opcode == "sub":
                negated = self._node("neg", a.kind, b)
                is_zero = a.is_constant and not a.number
                return negated if is_zero else self._node("add", a.kind, a, negated)
            return self._node(opcode, a.kind, a, b)
        if opcode in CASTS:
            value, _, kind = text.rpartition(" to ")
            return self._node(opcode, self._typed(f"{kind} _")[0], self._operand(value))
        if opcode == "freeze" and not (frozen := self._operand(text)).kind.is_pointer:
            return self._node("or", frozen.kind, frozen)
        if opcode == "select":
            condition, a, b = map(self._operand, listed(text))
            if condition.kind.lanes == a.kind.lanes:
                return self._node(opcode, a.kind, condition, a, b)
        if opcode == "load" and not (kind_read := self._typed(f"{statement.items[0]} _")[0]).lanes:
            return self._load(kind_read, self._operand(statement.items[1]))
        readers = {
            "icmp": lambda: self._comparison(text),
            "call": lambda: self._call(text),
            "getelementptr": lambda: self._pointer(statement, text),
            "phi": lambda: self._phi(statement, block),
        }
        if opcode not in readers:
            raise _OpaqueError
        return readers[opcode]()

    def _read(self, statement: Statement, block: Block) -> None:
        self._origin = Origin(block, statement)
        try:
            node = self._computed(statement, block)
        except _OpaqueError:
            return
        if node.text or node.is_constant:  # it is another value, and needs a node of its own
            node = Node("or", node.kind, [node], self._origin)
        node.text = statement.result
        self.graph.named[statement.result] = node
        self.graph.modelled.add(statement)

    def read(self) -> Graph:
        graph, blocks = self.graph, self.graph.function.blocks
        for block in blocks:
            if diamond := diamond_at(block, graph.modelled):
                graph.diamonds[block] = diamond
            for statement in block.statements:
                self._read(statement, block)
        folded = {
            block.statements[-1]
            for diamond in graph.diamonds.values()
            for block in (diamond.top, *diamond.sides)
        }
        for statement in self._blocks:
            if statement not in graph.modelled and statement not in folded:
                used = map(graph.named.get, LOCAL.findall(statement.text))
                graph.outside_uses.update(filter(None, used))
        price(graph)
        return graph


def graph_of(module: Module, function: Function, others: tuple[Module, ...] = ()) -> Graph:
    """`others` are the program's modules, which may define its constant tables."""
    return _Reader(module, function, others).read()
