"""Writes a cover's instructions into its function's lines, and takes out what they replace."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from functools import reduce

from snowrv.build.selection.assembly import call_text, container
from snowrv.build.selection.cover import Cover
from snowrv.build.selection.graph import CUSTOM, Graph, Kind, Node, constant_node
from snowrv.build.selection.matching import Pattern
from snowrv.build.selection.module import LOCAL, Block, Statement
from snowrv.build.selection.operators import CASTS, signed
from snowrv.spec.isa.model import Instruction


class _Writer:
    """Of the statements that take the place of one."""

    def __init__(
        self, cover: Cover, instructions: Mapping[Pattern, Instruction], old: Statement
    ) -> None:
        self._cover, self._instructions, self._old = cover, instructions, old
        self._location = f", !dbg {old.location}" if old.location else ""
        self._written: dict[Node, str] = {}
        self.lines: list[str] = []
        self.declarations: dict[str, str] = {}
        self.used: list[str] = []  # the mnemonics

    def _add(self, text: str, name: str = "") -> str:
        name = name or f"%selected.{self._old.line}.{len(self.lines)}"
        self.lines.append(f"  {name} = {text}{self._location}")
        return name

    def _intrinsic(self, name: str, result: Kind, *arguments: tuple[Kind, str]) -> str:
        """One that moves a fixed vector into its container, or out."""
        kinds = [result, arguments[-1][0]]
        suffix = ".".join(f"v{it.lanes}i{it.bits}".replace("vvscale x ", "nxv") for it in kinds)
        callee = f"{result.integer} @llvm.vector.{name}.{suffix}"
        self.declarations[callee] = ", ".join([*(kind.integer for kind, _ in arguments), "i64"])
        typed = ", ".join(f"{kind.integer} {value}" for kind, value in arguments)
        return self._add(f"call {callee}({typed}, i64 0)")

    def _source(self, leaf: Node, bits: int, extension: str) -> str:
        value, kind = self._integer(leaf), leaf.kind
        if extension and leaf.bits < bits:
            value, kind = self._add(f"{extension} {kind.integer} {value} to i{bits}"), Kind(bits)
        if (whole := container(kind)) != kind:
            value = self._intrinsic("insert", whole, (whole, "poison"), (kind, value))
        return f"{whole.integer} {value}"

    def _custom(self, node: Node, xlen: int) -> str:
        site, match = self._cover.chosen[node]
        instruction, lanes, sources = self._instructions[match.pattern], node.kind.lanes, []
        result = Kind(min(instruction.results[0].bits, 64 if lanes else xlen), lanes)
        for operand, place in zip(instruction.sources, match.leaves, strict=True):
            kind = Kind(operand.bits, lanes) if operand.is_vector else Kind(min(operand.bits, xlen))
            leaf = constant_node(0, kind, None) if place is None else site.leaves[place]
            if leaf.kind.lanes and not operand.is_vector:
                leaf = leaf.scalar or constant_node(leaf.number, kind, None)
            # A source that is also the destination must have the destination's type.
            extension = match.extension or ("zext" if operand.is_written else "")
            sources.append(self._source(leaf, kind.bits, extension))
        self.used.append(instruction.mnemonic)
        value = self._add(call_text(instruction, match.immediates, sources, result))
        if container(result) != result:
            value = self._intrinsic("extract", result, (container(result), value))
        if node.bits == 1:
            return self._add(f"icmp ne {result.integer} {value}, 0")
        if node.bits < result.bits:
            return self._add(f"trunc {result.integer} {value} to i{node.bits}")
        return value

    def _computed(self, node: Node) -> str:
        name, kind = node.operator, node.kind.integer
        if node in self._cover.replaced:
            return self._integer(self._cover.replaced[node])
        if name == CUSTOM:
            return self._custom(node, self._cover.graph.module.xlen)
        # A constant comes last, where an access can take it in.
        operands = sorted(node.operands, key=lambda each: name == "add" and each.is_constant)
        values = [*map(self._integer, operands)]
        if name in CASTS:
            return self._add(f"{name} {operands[0].kind.integer} {values[0]} to {kind}")
        if name == "neg":
            return self._add(f"sub {kind} zeroinitializer, {values[0]}")
        return reduce(lambda a, b: self._add(f"{name} {kind} {a}, {b}"), values)

    def _integer(self, node: Node) -> str:
        if node.is_constant:
            number = signed(node.number, node.bits)
            return f"splat (i{node.bits} {number})" if node.kind.lanes else str(number)
        if node.text and node.kind.is_pointer:
            return self._add(f"ptrtoint ptr {node.text} to {node.kind.integer}")
        if not node.text and node not in self._written:
            self._written[node] = self._computed(node)
        return node.text or self._written[node]

    def write(self, node: Node) -> None:
        kind, value = node.kind.integer, self._computed(node)
        cast = f"inttoptr {kind} {value} to ptr" if node.kind.is_pointer else ""
        self._add(cast or f"bitcast {kind} {value} to {kind}", node.text)


def _fold_diamonds(graph: Graph, lines: list[str]) -> None:
    """Where no phi is left, nothing needs the branches."""
    for diamond in graph.diamonds.values():
        if not any(lines[each.line] for each in diamond.join.statements if each.opcode == "phi"):
            lines[diamond.top.statements[-1].line] = f"  br label {diamond.join.label}"
            for side in diamond.sides:
                lines[side.statements[-1].line] = "  unreachable"


def _remove_unused(graph: Graph, lines: list[str], moved: Iterable[str]) -> None:
    texts = [*moved, *(lines[at] for at in graph.function.lines)]
    mentions = Counter(name for text in texts for name in LOCAL.findall(text))
    statements = [each for block in graph.function.blocks for each in block.statements]
    for statement in filter(graph.modelled.__contains__, reversed(statements)):
        if mentions[statement.result] == 1:
            mentions.subtract(LOCAL.findall(lines[statement.line]))
            lines[statement.line] = ""


def rewrite(
    cover: Cover, instructions: Mapping[Pattern, Instruction], lines: list[str]
) -> list[tuple[Statement, str]]:
    """Changes the module's `lines`. Gives each mnemonic that it wrote, with where that stands."""
    graph, used = cover.graph, list[tuple[Statement, str]]()
    after_phis = defaultdict[Block, str](str)  # which must come first in their block
    for number in graph.function.lines:  # a debugger's records may name what will be gone
        lines[number] = "" if lines[number].startswith("    #dbg_") else lines[number]
    for node in filter(cover.is_live, cover.replaced):
        if not node.text or not node.origin:
            continue
        writer = _Writer(cover, instructions, statement := node.origin.statement)
        writer.write(node)
        used += [(statement, mnemonic) for mnemonic in writer.used]
        for callee, parameters in writer.declarations.items():
            if not any(line.startswith(f"declare {callee}(") for line in lines):
                lines.append(f"declare {callee}({parameters})")
        lines[statement.line] = "\n".join(writer.lines)
        if statement.opcode == "phi":
            after_phis[node.origin.block] += f"\n{lines[statement.line]}"
            lines[statement.line] = ""
    _remove_unused(graph, lines, after_phis.values())
    _fold_diamonds(graph, lines)
    _remove_unused(graph, lines, after_phis.values())
    for block, text in after_phis.items():
        lines[[each for each in block.statements if each.opcode == "phi"][-1].line] += text
    return used
