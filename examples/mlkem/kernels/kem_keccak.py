"""Writes Keccak-f[1600] for a core that issues two instructions a cycle.

Its 25 lanes leave only three registers free. Compilers then spill so much that they take a third
longer than this does.
"""

from collections.abc import Iterator
from itertools import count
from typing import NamedTuple

from kem_constants import rotations

SAVED = ["ra", *(f"s{n}" for n in range(12))]
REGISTERS = [*(f"a{n}" for n in range(8)), *(f"t{n}" for n in range(7)), *SAVED]
WINDOW, LOAD_LATENCY, SLOTS = 24, 2, 9


class Step(NamedTuple):
    """Its text has a place for the result, and then for each source."""

    text: str
    result: str
    sources: tuple[str, ...]


def _steps() -> list[Step]:
    """Each value has a name of its own."""
    steps, names = list[Step](), count()

    def new(text: str, *sources: str) -> str:
        steps.append(Step(text, f"value{next(names)}", sources))
        return steps[-1].result

    def xor(a: str, b: str) -> str:
        return new("xor {}, {}, {}", a, b)

    def rotated(lane: str, by: int) -> str:
        return new(f"rori {{}}, {{}}, {64 - by}", lane) if by else lane

    lanes = [new(f"ld {{}}, {8 * at}({{}})", "state") for at in range(25)]
    for number in range(24):
        parity = lanes[:5]
        for at in range(5, 25):
            parity[at % 5] = xor(parity[at % 5], lanes[at])
        for x in (0, 2, 4, 1, 3):  # the order that frees each parity soonest
            theta = xor(parity[x - 1], rotated(parity[(x + 1) % 5], 1))
            lanes[x::5] = [xor(lane, theta) for lane in lanes[x::5]]
        before, lanes = lanes, []
        for y in range(5):
            origins = ((x + 3 * y) % 5 + 5 * x for x in range(5))
            row = [rotated(before[at], rotations()[at]) for at in origins]
            lanes += [xor(row[x], new("andn {}, {}, {}", row[x - 3], row[x - 4])) for x in range(5)]
        lanes[0] = xor(lanes[0], new(f"ld {{}}, round_constants + {8 * number}"))
    stores = (
        Step(f"sd {{1}}, {8 * at}({{2}})", "", (lane, "state")) for at, lane in enumerate(lanes)
    )
    return [*steps, *stores]


def _in_registers(steps: list[Step]) -> Iterator[Step]:
    """When none is free, the value that is needed last goes to the stack."""
    uses: dict[str, list[int]] = {}
    for at, step in reversed([*enumerate(steps)]):
        for value in step.sources:
            uses.setdefault(value, []).append(at)
    homes, free = {"state": REGISTERS[0]}, REGISTERS[1:]
    slots, free_slots = dict[str, str](), [f"{8 * at}(sp)" for at in range(SLOTS)]

    def give_register(value: str) -> Iterator[Step]:
        if not free:
            spilled = max(homes, key=lambda each: uses[each][-1])
            free.append(homes.pop(spilled))
            if spilled not in slots:
                slots[spilled] = free_slots.pop(0)
                yield Step("sd {1}, {0}", slots[spilled], (free[0],))
        homes[value] = free.pop(0)

    for step in steps:
        for value in (each for each in step.sources if each not in homes):
            yield from give_register(value)
            yield Step("ld {}, {}", homes[value], (slots[value],))
        sources = tuple(homes[value] for value in step.sources)
        for value in step.sources:
            uses[value].pop()
            if not uses[value]:
                free.append(homes.pop(value))
                free_slots += [slots.pop(value)] if value in slots else []
        if step.result:
            yield from give_register(step.result)
        yield Step(step.text, homes.get(step.result, ""), sources)


def _scheduled(waiting: list[Step]) -> Iterator[Step]:
    """In each cycle, the first two that are ready, of which one may access memory."""
    ready: dict[str, int] = {}
    for cycle in count():
        issued, passed = list[Step](), list[Step]()
        for step in waiting[:WINDOW]:
            is_held = any(
                each.result in (step.result, *step.sources) or step.result in each.sources
                for each in passed
            ) or any(ready.get(name, 0) > cycle for name in step.sources)
            accesses = sum(each.text[:2] in ("ld", "sd") for each in (*issued, step))
            if is_held or accesses > 1 or len(issued) == 2:
                passed.append(step)
            else:
                issued.append(step)
                ready[step.result] = cycle + (LOAD_LATENCY if step.text[:2] in ("ld", "sd") else 1)
        yield from issued
        if not (waiting := passed + waiting[WINDOW:]):
            return


def body() -> str:
    places = [(name, f"{8 * at}(sp)") for at, name in enumerate(SAVED, SLOTS)]
    steps = [Step("sd {1}, {0}", place, (name,)) for name, place in places]
    steps += [*_in_registers(_steps()), *(Step("ld {}, {}", name, (at,)) for name, at in places)]
    lines = (step.text.format(step.result, *step.sources) for step in _scheduled(steps))
    frame = 8 * (SLOTS + len(SAVED))
    return "\n".join([f"addi sp, sp, -{frame}", *lines, f"addi sp, sp, {frame}", ""])
