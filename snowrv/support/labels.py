"""Keeps apart things that would be shown under one name."""

import re
from collections.abc import Container, Iterable
from itertools import chain, count


def free_label(label: str, taken: Container[str], pattern: str = "{}{}") -> str:
    """The label itself, or else with the lowest number from 2 that makes it new."""
    numbered = (pattern.format(label, number) for number in count(2))
    return next(each for each in chain([label], numbered) if each not in taken)


def distinct_labels(labels: Iterable[str], pattern: str = "{} ({})") -> list[str]:
    """The first with a label keeps it, and later ones are numbered."""
    labels, given = list(labels), dict[str, None]()
    for label in labels:
        if label in given:
            label = free_label(label, {*given, *labels}, pattern)
        given[label] = None
    return list(given)


def unnumbered(label: str) -> str:
    return re.sub(r" \(\d+\)$", "", label)
