"""Finds the slowest of a loop's chains: the dependences that lead back to where they began."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple


class Link(NamedTuple):
    producer: int  # the addresses of two instructions
    consumer: int
    delay: int  # the least cycles between their starts
    distance: int  # in iterations


def pace(chain: Sequence[Link]) -> Fraction:
    """Its cycles an iteration."""
    return Fraction(sum(link.delay for link in chain), sum(link.distance for link in chain) or 1)


def _cycle(last_links: Mapping[int, Link]) -> list[Link]:
    """Any that is found by going back along each instruction's link."""
    reached_from: dict[int, int] = {}
    for start in last_links:
        path, at = [], start
        while at in last_links and at not in reached_from:
            reached_from[at] = start
            path.append(last_links[at])
            at = path[-1].producer
        if path and reached_from.get(at) == start:
            return path[[link.consumer for link in path].index(at) :][::-1]
    return []


def _slower_than(cycles: Fraction, links: Sequence[Link]) -> list[Link]:
    """Bellman and Ford's method: starts keep slipping only if some chain cannot keep that pace."""
    per_delay, per_iteration = cycles.denominator, cycles.numerator
    starts: dict[int, int] = {}
    last_links: dict[int, Link] = {}
    while not (found := _cycle(last_links)):
        before = dict(starts)
        for link in links:
            slip = per_delay * link.delay - per_iteration * link.distance
            if (start := starts.get(link.producer, 0) + slip) > starts.get(link.consumer, 0):
                starts[link.consumer], last_links[link.consumer] = start, link
        if starts == before:
            break
    return found


def slowest_chain(links: Sequence[Link]) -> list[Link]:
    """From its lowest address. It is empty if no iteration needs an earlier one."""
    in_order = sorted(links, key=lambda link: link.consumer)
    chain: list[Link] = []
    while slower := _slower_than(pace(chain), in_order):
        chain = slower
    first = chain.index(min(chain)) if chain else 0
    return chain[first:] + chain[:first]
