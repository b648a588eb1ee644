"""Orders straight-line assembly for a dual-issue core, and gives its temporaries registers.

A temporary is written `%name`. A line that ends in `@ PLACE...` reads those places, which are not
registers, or writes them if it has no result. Such reads and writes keep their order.
"""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

# The timing of the core `inorder`, where it is not one cycle. The indexed load has eight elements.
LOADS, STORES = ["lbu", "lw", "lwu", "ld"], ["sh", "sw", "sd"]
PORT_CYCLES = dict.fromkeys(LOADS + STORES, 1) | {"vluxei16.v": 8}
LATENCIES = dict.fromkeys([*LOADS, "mulhu", "clmul", "vmv.x.s"], 3)
LATENCIES |= {"vmv.s.x": 2, "vwaddu.wv": 2, "vluxei16.v": 11}
WITHOUT_RESULT = [*STORES, "beq", "vsetivli"]
WINDOW = 40  # how far ahead it looks for work to fill a slot

_REGISTER = re.compile(r"%\w+|\b(?:[A-Z]+|[astv]\d+|ra)\b")


@dataclass(frozen=True, eq=False)
class _Instruction:
    text: str
    port_cycles: int
    result: str | None  # this and the sources are temporaries, each of which is written once
    sources: frozenset[str]
    after: dict["_Instruction", int]  # the cycles that it must wait for each


def _parse(lines: Iterable[str]) -> list[_Instruction]:
    program: list[_Instruction] = []
    names: dict[str, str] = {}
    writers: dict[str, tuple[_Instruction, int]] = {}
    readers: dict[str, list[_Instruction]] = {}
    for line in lines:
        text, _, places = line.partition("@")
        mnemonic, operands = text.split(maxsplit=1)
        has_result = mnemonic not in WITHOUT_RESULT
        result, operands = operands.split(",", 1) if has_result else ("", operands)
        operands = _REGISTER.sub(lambda found: names.get(found[0], found[0]), operands.rstrip())
        if result.startswith("%"):
            names[result] = result = f"%{len(program)}"
        reads, writes = _REGISTER.findall(operands), [result] if has_result else []
        (reads if has_result else writes).extend(places.split())
        after = {reader: 0 for name in writes for reader in readers.pop(name, [])}
        after |= dict(writers[name] for name in reads + writes if name in writers)
        instruction = _Instruction(
            f"{mnemonic} {result},{operands}" if has_result else f"{mnemonic} {operands}",
            PORT_CYCLES.get(mnemonic, 0),
            result if result.startswith("%") else None,
            frozenset(name for name in reads if name.startswith("%")),
            after,
        )
        program.append(instruction)
        for name in reads:
            readers.setdefault(name, []).append(instruction)
        writers |= dict.fromkeys(writes, (instruction, LATENCIES.get(mnemonic, 1)))
    return program


def _most_live(order: Iterable[_Instruction], live: int, uses: Counter[str]) -> int:
    used: dict[str, int] = {}
    most = live
    for instruction in order:
        for name in instruction.sources:
            used[name] = used.get(name, 0) + 1
            live -= used[name] == uses[name]
        live += instruction.result is not None
        most = max(most, live)
    return most


def scheduled(lines: Iterable[str], registers: Sequence[str]) -> str:
    """A line to a cycle. An instruction goes early only if those that it passes still fit."""
    waiting = _parse(lines)
    uses = Counter(name for instruction in waiting for name in instruction.sources)
    issued: dict[_Instruction, int] = {}
    free, given = list(registers), dict[str, str]()
    cycles: list[list[str]] = []

    def can_issue(index: int, cycle: int, port_free: int) -> bool:
        instruction = waiting[index]
        waits = instruction.after.items()
        return (
            (port_free <= cycle or not instruction.port_cycles)
            and all(other in issued and issued[other] + wait <= cycle for other, wait in waits)
            and _most_live([instruction, *waiting[:index]], len(given), uses) <= len(registers)
        )

    def issue(instruction: _Instruction) -> str:
        known = dict(given)
        uses.subtract(instruction.sources)
        free.extend(given.pop(name) for name in sorted(instruction.sources) if not uses[name])
        if instruction.result:
            known[instruction.result] = given[instruction.result] = free.pop(0)
        return _REGISTER.sub(lambda found: known.get(found[0], found[0]), instruction.text)

    if _most_live(waiting, 0, uses) > len(registers):
        raise ValueError("the lines, in their given order, need more registers")
    port_free = 0
    while waiting:
        cycle = len(cycles)
        cycles.append([])
        for _ in range(2):
            ready = (i for i in range(min(WINDOW, len(waiting))) if can_issue(i, cycle, port_free))
            if (index := next(ready, None)) is not None:
                instruction = waiting.pop(index)
                issued[instruction] = cycle
                port_free = max(port_free, cycle + instruction.port_cycles)
                cycles[-1].append(issue(instruction))
    return "".join(f"    {'; '.join(pair)}\n" for pair in cycles)
