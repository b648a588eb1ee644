"""Keeps apart things that would be shown under one name."""

import re
from collections.abc import Iterable
from itertools import count


def distinct_labels(labels: Iterable[str], pattern: str = "{} ({})") -> list[str]:
    """The first with a label keeps it, and later ones are numbered."""
    labels, given = list(labels), dict[str, None]()
    for label in labels:
        if label in given:
            numbered = (pattern.format(label, number) for number in count(2))
            label = next(name for name in numbered if name not in given and name not in labels)
        given[label] = None
    return list(given)


def unnumbered(label: str) -> str:
    return re.sub(r" \(\d+\)$", "", label)
