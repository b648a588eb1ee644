"""The options that several commands take, each declared once."""

import os
from collections.abc import Callable, Iterator
from functools import wraps
from inspect import Parameter, Signature, signature
from pathlib import Path
from typing import Annotated, Any

import typer
from typer.core import TyperCommand

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.errors import BadInputError
from snowrv.measure.point import DEFAULT_BYTES, Point
from snowrv.sim.registry import DEFAULT_SIMULATOR, SIMULATORS, simulator
from snowrv.spec.core_files import load_core
from snowrv.support import workspace
from snowrv.workloads.catalogue import find_kernel, kernels_of
from snowrv.workloads.invocation import DEFAULT_LIMIT, Invocation, invocation_in
from snowrv.workloads.mixes import sized
from snowrv.workloads.programs import names_a_file, whole_program

ARGUMENT = "--argument"  # what each word after -- becomes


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
    str,
    typer.Option(
        help="clang, gcc, linux-clang, linux-gcc or the patched clang, and any flags: 'clang -O3'."
    ),
]
Select = Annotated[
    list[str] | None,
    typer.Option(metavar="EXTENSION", help="Use its instructions for the plain C that they match."),
]

SETTINGS = {
    "workspace": _setting("workspace", "DIR", "Your own material, from outside its folder."),
    "spike": _setting("spike", "PREFIX", "Your own Spike installation."),
    "gem5": _setting("gem5", "PROGRAM", "Your gem5.opt."),
}


def _invocation(
    includes: Annotated[
        list[Path] | None, typer.Option("-I", metavar="DIR", help="Where a program has headers.")
    ] = None,
    defines: Annotated[
        list[str] | None, typer.Option("-D", metavar="NAME[=VALUE]", help="A program's macro.")
    ] = None,
    stdin: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A program's standard input.")
    ] = None,
    limit: Annotated[
        int, typer.Option(min=1, max=10**15, help="Stop a program after so many instructions.")
    ] = DEFAULT_LIMIT,
    exit_code: Annotated[int, typer.Option(help="The one with which a program succeeds.")] = 0,
    arguments: Annotated[list[str] | None, typer.Option(ARGUMENT, hidden=True)] = None,
) -> Invocation:
    given = (includes or (), defines or (), arguments or ())
    return invocation_in(Path(), *given, stdin, limit, exit_code)


def _point(
    *,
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
    ] = str(DEFAULT_BYTES),
    dimensions: Annotated[
        str, typer.Option("--size", metavar="N|NAME=N,...", help="Of a workload's arrays.")
    ] = "",
    streams: Annotated[int, typer.Option(help="Messages in the call, or repeats of a mix.")] = 1,
    cold: Annotated[bool, typer.Option("--cold", help="Start with empty caches.")] = False,
    separate: Annotated[bool, typer.Option("--out-of-place", help="Write elsewhere.")] = False,
    overrides: Overrides = None,
    compiler: CompilerName = DEFAULT_COMPILER,
    select: Select = None,
    sim: Sim = DEFAULT_SIMULATOR,
    invocation: Invocation,
) -> Point:
    settings, (algorithm, *others) = load_core(core, overrides or ()), subject
    if impl is None and names_a_file(algorithm):
        kernel = whole_program(list(map(Path, subject)), settings, invocation=invocation)
    elif invocation != Invocation(limit=invocation.limit):
        raise BadInputError("-I, -D, --stdin, --exit-code and arguments are for a whole program")
    elif impl is None:
        raise BadInputError(f"give --impl, one of: {', '.join(kernels_of(algorithm))}")
    elif others:
        raise BadInputError(f"give one algorithm, and not also '{others[0]}'")
    else:
        kernel = find_kernel(algorithm, impl)
    work = {"streams": streams, "warm": not cold, "in_place": not separate, **sized(size)}
    work |= {"size": dimensions, "select": ",".join(select or ())}
    return Point(kernel, settings, compiler=compiler, sim=sim, **work)


_GROUPS: dict[str, Callable[..., object]] = {"point": _point, "invocation": _invocation}


def _options(function: Callable[..., object]) -> Iterator[Parameter]:
    for name, parameter in signature(function).parameters.items():
        yield from _options(_GROUPS[name]) if name in _GROUPS else [parameter]


def _call(function: Callable[..., object], given: dict[str, Any]) -> object:
    names = signature(function).parameters
    return function(**{n: _call(_GROUPS[n], given) if n in _GROUPS else given[n] for n in names})


class Command(TyperCommand):
    """If it takes a program, the words after -- are that program's arguments."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if "--" in args and any(ARGUMENT in each.opts for each in self.params):
            end = args.index("--")
            args = [*args[:end], *(f"{ARGUMENT}={word}" for word in args[end + 1 :])]
        return super().parse_args(ctx, args)


def with_shared_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the settings. A parameter `point` or `invocation` becomes the options that make one."""

    @wraps(command)
    def call(**given: Any) -> None:
        _call(command, given)

    named = Parameter.KEYWORD_ONLY
    parameters = [each.replace(kind=named) for each in _options(command)]
    parameters += [
        Parameter(name, named, default=None, annotation=kind) for name, kind in SETTINGS.items()
    ]
    call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
    call.__annotations__ = {each.name: each.annotation for each in parameters}
    return call
