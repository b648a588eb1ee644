"""The sizes of a workload's arrays, as a user chooses them."""

import re
from collections.abc import Mapping

from snowrv.errors import BadInputError, unknown_name

_SIZE = re.compile(r"\s*(?:(\w+)\s*=\s*)?(\d[\d_]{0,15})\s*")


def chosen_dimensions(text: str, usual: Mapping[str, int], algorithm: str) -> dict[str, int]:
    """From "m=4,n=8", or from one number for all."""
    if text and not usual:
        raise BadInputError(f"{algorithm} has no argument of the kind size, and so takes no --size")
    chosen = dict(usual)
    for part in text.split(",") if text else ():
        if not (found := _SIZE.fullmatch(part)) or not (size := int(found[2].replace("_", ""))):
            example = ",".join(f"{name}={size}" for name, size in usual.items())
            raise BadInputError(
                f"--size must be a number above 0, or as {example}; not {text!r:.40}"
            )
        if found[1] and found[1] not in usual:
            raise BadInputError(unknown_name("size", found[1], usual))
        chosen |= dict.fromkeys([found[1]] if found[1] else usual, size)
    return chosen


def dimensions_text(dimensions: Mapping[str, int]) -> str:
    return ",".join(f"{name}={size}" for name, size in dimensions.items())
