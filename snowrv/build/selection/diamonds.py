"""Sees branches that only choose between values as selects, which an instruction can take in."""

import re
from collections.abc import Callable, Collection, Mapping

from snowrv.build.selection.expressions import from_leaves
from snowrv.build.selection.graph import Diamond, Node, Origin
from snowrv.build.selection.module import Block, Statement

_MOST_SIDES = 80


def _only_computes(block: Block, modelled: Collection[Statement]) -> bool:
    *body, last = block.statements
    return last.opcode in ("br", "switch", "unreachable") and all(it in modelled for it in body)


def _below(top: Block, join: Block, modelled: Collection[Statement]) -> Diamond | None:
    """If control can go from the top only to the join, and comes to the join only from there."""

    def onward(block: Block) -> list[Block]:
        is_side = block is top or _only_computes(block, modelled)
        return [each for each in block.successors if each is not join] if is_side else []

    *sides, _ = from_leaves(top, onward)
    inside, done = {top, *sides}, {join}
    for block in (*sides, top):  # a successor that is not yet done closes a loop
        if not done.issuperset(block.successors):
            return None
        done.add(block)
    is_closed = all(inside.issuperset(each.predecessors) for each in (*sides, join))
    is_pure = all(_only_computes(each, modelled) for each in sides)
    is_branch = top.statements[-1].opcode in ("br", "switch")
    return Diamond(top, frozenset(sides), join) if is_closed and is_pure and is_branch else None


def diamond_at(join: Block, modelled: Collection[Statement]) -> Diamond | None:
    if join.statements[0].opcode != "phi" or len(join.predecessors) < 2 or join.loop is join:
        return None
    top = join.predecessors[0]
    for _ in range(_MOST_SIDES):
        if diamond := _below(top, join, modelled):
            return diamond
        if not top.predecessors or not _only_computes(top, modelled):
            break
        top = top.predecessors[0]
    return None


def chosen_in(
    diamond: Diamond, incoming: Mapping[str, Node], operand: Callable[[str], Node], origin: Origin
) -> Node:
    """A phi's value, from what it takes from each block."""
    values: dict[Block, Node] = {}
    for block in from_leaves(diamond.top, lambda each: each.successors, {diamond.join}):
        last = block.statements[-1]
        ways = [
            incoming[block.label] if each is diamond.join else values.get(each)
            for each in block.successors
        ]
        conditions = []
        if last.opcode == "switch":
            tested = operand(last.items[0])
            cases = map(operand, re.findall(r"(i\d+ -?\w+), label", last.text.partition("[")[2]))
            conditions = [Node("eq", tested.kind.of(1), [tested, it], origin) for it in cases]
        elif ways[1:]:
            conditions, ways = [operand(last.items[0])], ways[::-1]
        value = ways[0] if ways else None  # a way that is unreachable has none
        for condition, way in zip(conditions, ways[1:], strict=True):
            if way and value and way is not value:
                way = Node("select", way.kind, [condition, way, value], origin)
            value = way or value
        if value:
            values[block] = value
    return values[diamond.top]
