"""What kernels.toml may say. docs/workspaces.md explains each key."""

import re
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from snowrv.errors import unknown_name
from snowrv.support.documents import Format1, Section
from snowrv.workloads.interface import Interface


class Implementation(Section):
    role: str
    extensions: list[str]
    select: list[str] = Field(default_factory=list)  # extensions or instructions, for its plain C
    xlen: Literal[32, 64] | None = None  # if its kernels are for only one
    instructions_per_byte: int = 200
    is_tuned: bool = True  # or else it is no baseline
    colour: Annotated[str, Field(pattern=r"^#[0-9A-Fa-f]{6}$")] | None = None
    marker: Annotated[str, Field(pattern=r"^[os^vD<>pPXh*]$")] = "o"


class Variant(Section):
    of: str
    also: list[str] = Field(default_factory=list)
    select: list[str] = Field(default_factory=list)
    role: str


class Speedup(Section):
    over: list[str]  # the fastest of these implementations
    follows_core: bool = False  # or, where a core lists its extensions, of all that it can run
    title: str
    heading: str


def _files_or_kernels(value: Any) -> Any:
    """A union's own errors would name its Python types."""
    for name in value if isinstance(value, dict) else ():
        if not re.fullmatch(r"[\w-]+", name):
            raise ValueError(f"a kernel's name has only letters, digits, - and _, unlike '{name}'")
    lists = list(value.values()) if isinstance(value, dict) and value else [value]
    if not all(isinstance(own, list) and all(isinstance(n, str) for n in own) for own in lists):
        raise ValueError(f"must be a list of sources, or a table of such lists, not {value!r:.60}")
    return value


def _files_by_xlen(value: Any) -> Any:
    for name in value if isinstance(value, dict) else ():
        if name not in ("rv32", "rv64"):
            raise ValueError(unknown_name("base", name, ["rv32", "rv64"]))
    return _files_or_kernels(value)


# A kernel that uses a part without sources for RV32 or for RV64 is not for those cores.
Part = Annotated[list[str] | dict[str, list[str]], BeforeValidator(_files_by_xlen)]
Sources = Annotated[list[str] | dict[str, list[str]], BeforeValidator(_files_or_kernels)]


class Algorithm(Section):
    title: str | None = None
    aliases: list[str] = Field(default_factory=list)
    interface: Interface | None = None
    defines: list[str] = Field(default_factory=list)
    shared: list[str] = Field(default_factory=list)
    sources: dict[str, Sources] = Field(default_factory=dict)
    like: str | None = None  # an earlier algorithm, whose sources it has too
    without: list[str] = Field(default_factory=list)  # those implementations' sources
    functions: list[str] | str | None = None
    views: dict[str, str] = Field(default_factory=dict)


class Manifest(Section):
    format: Format1
    implementations: dict[str, Implementation] = Field(default_factory=dict)
    variants: dict[str, Variant] = Field(default_factory=dict)
    speedups: dict[Annotated[str, Field(pattern=r"^speedup\w*$")], Speedup] = Field(
        default_factory=dict
    )
    generated: dict[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], str] = Field(
        default_factory=dict
    )
    parts: dict[str, Part] = Field(default_factory=dict)
    algorithms: dict[str, Algorithm] = Field(default_factory=dict)
