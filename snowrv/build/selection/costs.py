"""About how many instructions each operation becomes, which is what replacing it would save."""

from collections import defaultdict
from collections.abc import Sequence

from snowrv.build.selection import operators
from snowrv.build.selection.expressions import from_leaves
from snowrv.build.selection.graph import OPAQUE, Graph, Node
from snowrv.build.selection.module import Module
from snowrv.build.selection.operators import ASSOCIATIVE, CASTS, COMPARISONS, TABLE, signed

# Those that are one instruction if the core has the extension: Zbb's, and Zvbb's for vectors.
_WITHOUT_ZBB = dict.fromkeys(operators.FUNNELS, 3) | dict.fromkeys(operators.COUNTS, 12)
_WITHOUT_ZBB |= {"bswap": 8}
_SEVERAL = dict.fromkeys(operators.DIVISIONS, 7) | {"bitreverse": 16, "abs": 2}
_SCALAR = dict.fromkeys(operators.SATURATING, 4) | {"select": 3, TABLE: 2.5, "trunc": 0}
_VECTOR = {TABLE: 8}
# LLVM writes a sum as an OR if the terms share no bit.
_LINEAR = ("or", "neg", "mul", "shl", "sext", "zext")


def is_immediate(node: Node) -> bool:
    """Whether it is a constant that an instruction can hold."""
    limit = 32 if node.kind.lanes else 2048
    return node.is_constant and -limit <= signed(node.number, node.bits) < limit


def cost_of_terms(node: Node, xlen: int) -> float:
    """Of an associative operation. An access adds a small constant to its address for nothing."""
    is_address = node.kind.is_pointer and node.operator == "add"
    terms = [each for each in node.operands if not (is_address and is_immediate(each))]
    strided = sum(each.is_strided for each in terms)
    count = 0 if node.is_strided else len(terms) - max(1, strided)
    return count * (1 if node.bits <= xlen else 3 if node.operator == "add" else 2)


def is_strided(node: Node) -> bool:
    """The compiler gives such a value a register of its own, which it steps."""
    loop = node.block and node.block.loop
    varying = [
        each
        for each in node.operands
        if not each.is_constant and each.block and each.block.loop is loop
    ]
    is_linear = node.operator == "add" or (node.operator in _LINEAR and len(varying) == 1)
    return is_linear and bool(varying) and all(each.is_strided for each in varying)


def _is_folded(node: Node, users: Sequence[Node], module: Module) -> bool:
    """Into the instruction that uses it, or into the load that gives its operand."""
    name, last = node.operator, node.operands[-1]
    user = users[0].operator if len(users) == 1 else ""
    if name == "neg" or node.kind.lanes:
        return (name, user) == ("neg", "add")
    if name in CASTS:
        is_loaded = last.origin and last.origin.statement.opcode == "load"
        return bool(is_loaded) or last.bits == 1 or module.xlen <= min(last.bits, node.bits)
    if name == "shl" and user == "add":
        return "zba" in module.extensions and last.is_constant and last.number <= 3
    if name == "xor" and user in ("and", "or") and len(node.operands) == 2:
        return (
            "zbb" in module.extensions and last.is_constant and signed(last.number, last.bits) == -1
        )
    return name in COMPARISONS and all(each.operator == "select" for each in users)


def _cost(node: Node, users: Sequence[Node], module: Module) -> float:
    name, is_vector = node.operator, bool(node.kind.lanes)
    if node.is_constant:  # in a loop it is made once, and then only takes up a register
        return 0 if is_immediate(node) else 0.25 if node.block and node.block.loop else 1.5
    if name == OPAQUE or node.is_strided or _is_folded(node, users, module):
        return 0
    if name in ASSOCIATIVE:
        return cost_of_terms(node, module.xlen)
    if name == TABLE and node.operands[0].is_strided:
        return 1
    costs = _SEVERAL | (_VECTOR if is_vector else _SCALAR)
    is_funnel = name in operators.FUNNELS and node.operands[0] is not node.operands[1]
    if is_funnel or ("zvbb" if is_vector else "zbb") not in module.extensions:
        costs |= _WITHOUT_ZBB
    if is_vector or node.bits <= module.xlen:
        return costs.get(name, 1)
    return costs.get(name, 1) * (4 if name == "mul" else 2)


def price(graph: Graph) -> None:
    nodes: dict[Node, None] = {}
    for used in graph.outside_uses:
        nodes |= dict.fromkeys([*from_leaves(used, lambda each: each.operands, nodes)])
    users = defaultdict[Node, list[Node]](list)
    for node in nodes:
        node.is_strided = node.is_strided or is_strided(node)
        for operand in node.operands:
            users[operand].append(node)
    for node in nodes:
        node.cost = _cost(node, users[node], graph.module)
