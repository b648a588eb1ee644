"""Traffic whose packets differ in size."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel

from snowrv.errors import BadInputError, unknown_name
from snowrv.support.numbers import counted
from snowrv.workloads.signature import MAX_BYTES, MAX_STREAMS

_WHOLE = r"\d(?:_?\d){0,30}"
_WEIGHT = r"\d{1,30}/[1-9]\d{0,30}|(?:\d{1,30}(?:\.\d{0,30})?|\.\d{1,30})(?:e[+-]?\d{1,2})?"
_SHARE = re.compile(rf"""\s*["']?({_WHOLE})["']?\s*[=:]\s*({_WEIGHT})\s*(%?)\s*""")
_ROUNDING = Fraction(1, 10**12)  # what a float loses of a ratio such as 7/12
_EXAMPLE = "40=0.6,1400=0.4"


class PacketMix(BaseModel, frozen=True):
    name: str
    sizes: tuple[int, ...]


IMIX = PacketMix(name="imix", sizes=(40,) * 7 + (576,) * 4 + (1500,))


def weights_text(weights: Any) -> Any:
    """A table of weights by size, as one types it. Anything else stays as it is."""
    if not isinstance(weights, Mapping):
        return weights
    return ",".join(f"{size}={weight}" for size, weight in weights.items())


def _without_rounding(part: Fraction) -> Fraction:
    simple = part.limit_denominator(MAX_STREAMS)
    return simple if abs(part - simple) <= _ROUNDING * part else part


def weighted_sizes(text: str) -> tuple[int, ...]:
    """The fewest packets that have exactly those proportions."""
    listed = text.strip().removeprefix("{").removesuffix("}").strip().removesuffix(",")
    shares = [_SHARE.fullmatch(part) for part in listed.split(",")]
    weights = {int(each[1]): Fraction(each[2]) / (100 if each[3] else 1) for each in shares if each}
    if len(weights) < len(shares) or not any(weights.values()):
        raise BadInputError(
            f"the mix {text!r:.60} must give each size once with its weight, as in {_EXAMPLE}"
        )
    if max(weights) > MAX_BYTES:
        raise BadInputError(f"the mix {text!r:.60} has a size past the limit of {MAX_BYTES:,}")
    total = sum(weights.values())
    if len({each[3] for each in shares if each}) > 1 and not math.isclose(total, 1):
        raise BadInputError(
            f"the mix {text!r:.60} has percentages and plain weights, which must then add up to 1; "
            "write them all one way"
        )
    parts = {size: _without_rounding(weight / total) for size, weight in weights.items()}
    if (count := math.lcm(*(part.denominator for part in parts.values()))) > MAX_STREAMS:
        raise BadInputError(
            f"the mix {text!r:.60} takes {count:,} packets, and the limit is {MAX_STREAMS:,}; "
            "round its weights"
        )
    return tuple(size for size, part in parts.items() for _ in range(int(part * count)))


def sized(size: object, named: Mapping[str, PacketMix] | None = None) -> dict[str, Any]:
    """A point's `bytes` or `mix`, from a number, a mix's name or its weights."""
    if type(size) is int:
        return {"bytes": size}
    text, mixes = str(weights_text(size)).strip().lower(), {IMIX.name: IMIX, **(named or {})}
    if mix := mixes.get(text):
        return {"mix": mix}
    if re.fullmatch(f"[+-]?{_WHOLE}", text):
        return {"bytes": int(text)}
    if re.search("[=:]", text):
        name = re.sub(r"""[\s{}"']""", "", text).replace(":", "=").removesuffix(",")
        return {"mix": PacketMix(name=name, sizes=weighted_sizes(text))}
    choices = [*mixes, "a whole number", f"weights such as {_EXAMPLE}"]
    raise BadInputError(unknown_name("size or packet mix", f"{text:.60}", choices))


def work_text(streams: int, size: int | None, mix: PacketMix | None, dimensions: str = "") -> str:
    """`size` is that of each message, if there is one."""
    if mix:
        work = f"{counted(streams, 'packet')} of {mix.name}"
    elif size is None:
        work = counted(streams, "call")
    else:
        work = f"{streams} streams of {size:,} bytes" if streams > 1 else f"{size:,} bytes"
    return f"{work} with {dimensions}" if dimensions else work
