"""Traffic whose packets differ in size."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from pydantic import BaseModel

from snowrv.errors import BadInputError, choose
from snowrv.workloads.signature import MAX_BYTES, MAX_STREAMS

_SHARE = re.compile(r"""\s*["']?(\d+)["']?\s*[=:]\s*(\d+\.?\d*|\.\d+)\s*""")


class PacketMix(BaseModel, frozen=True):
    name: str
    sizes: tuple[int, ...]


IMIX = PacketMix(name="imix", sizes=(40,) * 7 + (576,) * 4 + (1500,))


def weights_text(weights: Any) -> Any:
    """A table of weights by size, as one types it. Anything else stays as it is."""
    if not isinstance(weights, Mapping):
        return weights
    return ",".join(f"{size}={weight}" for size, weight in weights.items())


def weighted_sizes(text: str) -> tuple[int, ...]:
    """The fewest packets that have exactly those proportions."""
    shares = [_SHARE.fullmatch(part) for part in text.strip().strip("{}").split(",")]
    weights = {int(share[1]): Fraction(share[2]) for share in shares if share}
    if len(weights) < len(shares) or not any(weights.values()) or max(weights) > MAX_BYTES:
        raise BadInputError(
            f"the mix {text!r:.60} must give each size once with its weight, as in 40=0.6,1400=0.4"
        )
    parts = {size: weight / sum(weights.values()) for size, weight in weights.items()}
    if (count := math.lcm(*(part.denominator for part in parts.values()))) > MAX_STREAMS:
        raise BadInputError(
            f"the mix {text!r:.60} takes {count:,} packets, and the limit is {MAX_STREAMS:,}; "
            "round its weights"
        )
    return tuple(size for size, part in parts.items() for _ in range(int(part * count)))


def sized(size: int | str, named: Mapping[str, PacketMix] | None = None) -> dict[str, Any]:
    """A point's `bytes` or `mix`, from a number, a mix's name or its weights."""
    text = str(size).strip().lower()
    if re.fullmatch(r"[+-]?\d+(_\d+)*", text):
        return {"bytes": int(text)}
    if re.search("[=:]", text):
        return {"mix": PacketMix(name=re.sub(r"[\s{}]", "", text), sizes=weighted_sizes(text))}
    return {"mix": choose("size or packet mix", text, {IMIX.name: IMIX, **(named or {})})}


def work_text(streams: int, size: int, mix: PacketMix | None) -> str:
    if mix:
        return f"{streams} packets of {mix.name}"
    return f"{streams} streams of " * (streams > 1) + f"{size:,} bytes"
