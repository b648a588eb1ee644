"""The options that several commands take."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

import typer

from snowrv.measure.point import Point
from snowrv.sim.registry import DEFAULT_SIMULATOR, SIMULATORS, simulator
from snowrv.spec.core import load_core
from snowrv.support import workspace
from snowrv.workloads.catalogue import find_kernel


def _into(variable: str) -> Callable[[Path | None], None]:
    def use(path: Path | None) -> None:
        if path:
            os.environ[variable] = str(path)
            workspace.root()

    return use


def _known_simulator(name: str) -> str:
    simulator(name)
    return name


AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
CoreName = Annotated[str, typer.Option(help="A core's name, or the path of a core file.")]
Overrides = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="KEY=VALUE", help="Override a core setting: vector.vlen=512."),
]
Sim = Annotated[
    str,
    typer.Option(help=f"One of {', '.join(SIMULATORS)}.", callback=_known_simulator),
]
CompilerName = Annotated[
    str, typer.Option(help="clang, gcc or the patched clang, and any flags: 'clang -O3'.")
]
SpikePrefix = Annotated[
    Path | None,
    typer.Option(
        metavar="PREFIX", help="Your own Spike installation.", callback=_into("SNOWRV_SPIKE")
    ),
]
Gem5Program = Annotated[
    Path | None,
    typer.Option(metavar="PROGRAM", help="Your gem5.opt.", callback=_into("SNOWRV_GEM5")),
]
Workspace = Annotated[
    Path | None,
    typer.Option(
        "--workspace",
        metavar="DIR",
        help="Your own material, if you are not inside its folder.",
        callback=_into("SNOWRV_WORKSPACE"),
        is_eager=True,
    ),
]
Algorithm = Annotated[str, typer.Argument(help="As `snowrv list` names it.")]
Impl = Annotated[str, typer.Option(metavar="NAME", help="The implementation.")]
Size = Annotated[int, typer.Option("--bytes", help="The size of each message.")]
Streams = Annotated[int, typer.Option(help="Messages in the call, each with its own key.")]
Cold = Annotated[bool, typer.Option("--cold", help="Start with empty caches.")]
Separate = Annotated[bool, typer.Option("--out-of-place", help="Write elsewhere.")]


def point_from(context: typer.Context) -> Point:
    """The point that the options of `run`, `trace` or `profile` name."""
    given = context.params
    return Point(
        find_kernel(given["algorithm"], given["impl"]),
        load_core(given["core"], given["overrides"] or ()),
        given["size"],
        given["streams"],
        warm=not given["cold"],
        in_place=not given["separate"],
        compiler=given["compiler"],
        sim=given.get("sim", DEFAULT_SIMULATOR),
    )
