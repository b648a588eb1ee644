"""The options that several commands take, each declared once."""

import os
from collections.abc import Callable
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.errors import BadInputError
from snowrv.measure.point import Point
from snowrv.sim.registry import DEFAULT_SIMULATOR, SIMULATORS, simulator
from snowrv.spec.core_files import load_core
from snowrv.support import workspace
from snowrv.workloads.catalogue import find_kernel, kernels_of
from snowrv.workloads.mixes import sized
from snowrv.workloads.programs import DEFAULT_LIMIT, names_a_file, whole_program


def _setting(option: str, metavar: str, description: str) -> Any:
    """An option that stands for the variable SNOWRV_ and its name."""

    def use(path: Path | None) -> None:
        if path:
            os.environ[f"SNOWRV_{option.upper()}"] = str(path)
            workspace.root()

    info = typer.Option(
        f"--{option}", metavar=metavar, help=description, callback=use, is_eager=True
    )
    return Annotated[Path | None, info]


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
Limit = Annotated[
    int, typer.Option(min=1, max=10**15, help="Stop a whole program after so many instructions.")
]

SETTINGS = {
    "workspace": _setting("workspace", "DIR", "Your own material, from outside its folder."),
    "spike": _setting("spike", "PREFIX", "Your own Spike installation."),
    "gem5": _setting("gem5", "PROGRAM", "Your gem5.opt."),
}


def _point(
    subject: Annotated[
        list[str],
        typer.Argument(
            metavar="ALGORITHM|FILE...", help="As `snowrv list` names it; or a program."
        ),
    ],
    impl: Annotated[str | None, typer.Option(metavar="NAME", help="The implementation.")] = None,
    core: CoreName = "inorder",
    size: Annotated[
        str, typer.Option("--bytes", help="Each message's size, imix, or 40=0.6,1400=0.4.")
    ] = "1500",
    streams: Annotated[int, typer.Option(help="Messages in the call, or repeats of a mix.")] = 1,
    cold: Annotated[bool, typer.Option("--cold", help="Start with empty caches.")] = False,
    separate: Annotated[bool, typer.Option("--out-of-place", help="Write elsewhere.")] = False,
    overrides: Overrides = None,
    compiler: CompilerName = DEFAULT_COMPILER,
    sim: Sim = DEFAULT_SIMULATOR,
    limit: Limit = DEFAULT_LIMIT,
) -> Point:
    settings, (algorithm, *others) = load_core(core, overrides or ()), subject
    if impl is None and names_a_file(algorithm):
        kernel = whole_program(list(map(Path, subject)), settings, limit=limit)
    elif impl is None:
        raise BadInputError(f"give --impl, one of: {', '.join(kernels_of(algorithm))}")
    elif others:
        raise BadInputError(f"give one algorithm, and not also '{others[0]}'")
    else:
        kernel = find_kernel(algorithm, impl)
    work = {"streams": streams, "warm": not cold, "in_place": not separate, **sized(size)}
    return Point(kernel, settings, compiler=compiler, sim=sim, **work)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the settings. In place of a parameter `point`, it adds the options that name one."""
    own = dict(signature(command).parameters)
    of_point = signature(_point).parameters if own.pop("point", None) else {}

    @wraps(command)
    def call(**given: Any) -> None:
        point = {"point": _point(**{name: given[name] for name in of_point})} if of_point else {}
        command(**point, **{name: given[name] for name in own})

    named = Parameter.KEYWORD_ONLY
    parameters = [each.replace(kind=named) for each in [*of_point.values(), *own.values()]]
    parameters += [
        Parameter(name, named, default=None, annotation=kind) for name, kind in SETTINGS.items()
    ]
    call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    return call
