"""The ways in which two points can differ, besides their cores' settings."""

from dataclasses import dataclass
from typing import Literal

Role = Literal["work", "machine", "method"]  # a speed-up is between methods, with the rest equal


@dataclass(frozen=True)
class Axis:
    role: Role
    title: str | None = None  # if its name will not do
    words: tuple[str, str] | None = None  # for false and for true
    phrase: str = "{}"  # for a value that stands without a heading


# In the order in which tables and labels show them.
AXES = {
    "algorithm": Axis("work"),
    "impl": Axis("method", "implementation"),
    "series": Axis("method"),
    "core": Axis("machine", phrase="{} core"),
    "sim": Axis("machine", "simulator"),
    "compiler": Axis("method"),
    "select": Axis("method", "selected"),
    "bytes": Axis("work", "message size (bytes)"),
    "size": Axis("work"),
    "streams": Axis("work"),
    "warm": Axis("work", "caches", ("cold", "warm")),
    "in_place": Axis("work", words=("out of place", "in place")),
    "defines": Axis("method"),
}


def axes_of(*roles: Role) -> list[str]:
    return [name for name, axis in AXES.items() if axis.role in roles]
