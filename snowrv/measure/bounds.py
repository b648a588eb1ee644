"""The fewest cycles that an iteration of a loop can take, and what sets them."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from snowrv.measure.chains import Link, pace, slowest_chain
from snowrv.sim.outcome import Needs, Site
from snowrv.spec.core import CoreSettings
from snowrv.spec.datapaths import FOLDED
from snowrv.spec.isa.loading import load_isa

ISSUE_WIDTH, VECTOR_ISSUE, CHAIN = "issue width", "vector issue width", "chain"


class Bounds(NamedTuple):
    """All in cycles an iteration."""

    limits: dict[str, float]  # the highest first
    pipes: dict[str, float]  # for how long each is held
    chain: list[int]  # the addresses of its instructions, in order


def _pipes_name(unit: str, chosen: int, count: int) -> str:
    """Of the first so many of a unit's pipes."""
    if chosen == count:
        kind = f"{unit} engine" if unit.endswith(FOLDED) else f"{unit} pipe"
        return kind if count == 1 else f"{kind}s"
    return f"{unit} pipe 1" if chosen == 1 else f"{unit} pipes 1 to {chosen}"


def _pipe_limits(needs: Sequence[Needs], core: CoreSettings) -> Iterator[tuple[str, float]]:
    """The work that can go only to a unit's first pipes, spread evenly over those."""
    units, uses = (
        [*core.resources(load_isa()).items()],
        [use for each in needs for use in each.pipes],
    )
    for unit, choice in sorted({(use.unit, use.choice) for use in uses}):
        work = sum(use.cycles for use in uses if use.unit == unit and use.choice <= choice)
        name, count = units[unit]
        yield _pipes_name(name, choice, count), work / choice


def _pipe_uses(needs: Sequence[Needs], core: CoreSettings) -> Counter[str]:
    units, held = [*core.resources(load_isa()).items()], Counter[str]()
    for use in sorted(
        (use for each in needs for use in each.pipes), key=lambda u: (u.unit, u.pipe)
    ):
        name, count = units[use.unit]
        held[name if count == 1 else f"{name} {use.pipe + 1}"] += use.cycles
    return held


def _links(needs: Mapping[int, Needs], iterations: int, entries: int) -> Iterator[Link]:
    """Only dependences that hold in every iteration, but for those at the ends of a run."""
    for consumer in needs.values():
        for source in (source for source in consumer.dependences if source.pc in needs):
            distance = source.age + (source.pc >= consumer.pc)
            if source.count >= iterations - (distance + 1) * entries and source.count > entries / 2:
                yield Link(source.pc, consumer.pc, source.delay, distance)


def bounds_of(body: Sequence[Site], needs: Mapping[int, Needs], core: CoreSettings) -> Bounds:
    """`body` is the loop's instructions by address. They hold once the loop is under way."""
    own = {site.pc: needs[site.pc] for site in body if site.pc in needs}
    iterations, last = body[0].count, body[-1]
    entries = max(1, max(iterations, last.count) - own[last.pc].taken)
    chain = slowest_chain([*_links(own, iterations, entries)])
    slots = sum(each.slots for each in own.values())
    totals = [*_pipe_limits([*own.values()], core), (ISSUE_WIDTH, slots / core.issue_width)]
    if split := sum(each.split_slots for each in own.values()):
        totals.append((VECTOR_ISSUE, split))
    limits = {name: cycles / iterations for name, cycles in totals}
    if chain:
        limits[CHAIN] = float(pace(chain))
    return Bounds(
        limits=dict(sorted(limits.items(), key=lambda limit: -limit[1])),
        pipes={
            name: cycles / iterations for name, cycles in _pipe_uses([*own.values()], core).items()
        },
        chain=[link.producer for link in chain],
    )
