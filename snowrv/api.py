"""For notebooks and scripts: run a kernel, or measure a point or a study as a pandas frame.

Each call reads the instructions, kernels and cores afresh, so it sees any edit since the last.
"""

import warnings
from collections.abc import Callable, Mapping, Sequence
from functools import wraps
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import Annotated, Any, ParamSpec, TypeVar

import pandas as pd
from pydantic import BeforeValidator, PlainValidator, TypeAdapter, ValidationError, create_model

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.errors import BadInputError
from snowrv.measure.own_call import call_once
from snowrv.measure.point import DEFAULT_BYTES, Point
from snowrv.measure.record import load_results
from snowrv.measure.timed_call import measure
from snowrv.report.write import run_study
from snowrv.sim.registry import DEFAULT_SIMULATOR
from snowrv.spec.core_files import load_core, parse_overrides
from snowrv.study.frame import record_row
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies
from snowrv.support import workspace
from snowrv.support.documents import between, validate
from snowrv.workloads.catalogue import find_kernel
from snowrv.workloads.invocation import DEFAULT_LIMIT, invocation_in
from snowrv.workloads.mixes import sized, weights_text
from snowrv.workloads.programs import whole_program

__all__ = ["call", "load", "run", "study", "time"]

P = ParamSpec("P")
R = TypeVar("R")


def _no_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"must be a whole number, not {value}")
    return value


def _no_text(value: object) -> object:
    if isinstance(value, str | bytes):
        raise ValueError(f"must be True or False, not {value!r}")
    return value


def _number_or_mix(value: object) -> int | str:
    try:
        return TypeAdapter(int).validate_python(_no_bool(value))
    except ValidationError:
        if isinstance(text := weights_text(value), str):
            return text
        wanted = "a whole number, a mix's name, or weights by size"
        raise ValueError(f"must be {wanted}, not {value!r:.60}") from None


_Count = Annotated[int, BeforeValidator(_no_bool)]
_Size = Annotated[int | str | Mapping[Any, Any], PlainValidator(_number_or_mix)]
_Flag = Annotated[bool, BeforeValidator(_no_text)]


def _checked(function: Callable[P, R]) -> Callable[P, R]:
    """Holds the arguments to their types, as the command line does, and reads the material."""
    parameters = signature(function)
    fields: dict[str, Any] = {
        name: (parameter.annotation, ...) for name, parameter in parameters.parameters.items()
    }
    model = create_model(function.__name__, **fields)

    @wraps(function)
    def checked(*positional: P.args, **named: P.kwargs) -> R:
        try:
            given = parameters.bind(*positional, **named)
        except TypeError as error:
            raise BadInputError(f"api.{function.__name__}: {error}") from error
        given.apply_defaults()
        given.arguments.update(validate(model, given.arguments, f"api.{function.__name__}"))
        workspace.read_again()
        return function(*given.args, **given.kwargs)

    return checked


@_checked
def run(
    algorithm: str,
    impl: str,
    *,
    core: str | Path = "inorder",
    bytes: _Size = DEFAULT_BYTES,
    size: _Size = "",
    streams: _Count = 1,
    warm: _Flag = True,
    in_place: _Flag = True,
    compiler: str = DEFAULT_COMPILER,
    select: str = "",
    sim: str = DEFAULT_SIMULATOR,
    set: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """One row, as `snowrv run` measures it. `set` overrides core settings."""
    kernel, settings = find_kernel(algorithm, impl), load_core(str(core), set or {})
    work = {"streams": streams, "warm": warm, "in_place": in_place, **sized(bytes)}
    point = Point(
        kernel, settings, compiler=compiler, sim=sim, size=str(size), select=select, **work
    )
    return pd.DataFrame([record_row(measure(point)) | parse_overrides(set or {})])


@_checked
def time(
    files: str | Path | Sequence[str | Path],
    *,
    core: str | Path = "inorder",
    function: str | None = None,
    includes: Sequence[str | Path] = (),
    defines: Sequence[str] = (),
    arguments: Sequence[str] = (),
    stdin: str | Path | None = None,
    limit: Annotated[_Count, between(1, 10**15)] = DEFAULT_LIMIT,
    exit_code: _Count = 0,
    compiler: str = DEFAULT_COMPILER,
    select: str = "",
    sim: str = DEFAULT_SIMULATOR,
    set: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """One row, as `snowrv time` measures a whole program. `stdin` names a file."""
    paths = [Path(files)] if isinstance(files, str | Path) else [*map(Path, files)]
    invocation = invocation_in(Path(), includes, defines, arguments, stdin, limit, exit_code)
    settings = load_core(str(core), set or {})
    program = whole_program(paths, settings, function, invocation)
    point = Point(program, settings, compiler=compiler, sim=sim, select=select)
    return pd.DataFrame([record_row(measure(point)) | parse_overrides(set or {})])


@_checked
def call(
    algorithm: str,
    impl: str,
    core: str | Path = "inorder",
    *,
    warm: _Flag = True,
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
    set: Mapping[str, Any] | None = None,
    **fields: Any,
) -> SimpleNamespace:
    """Runs a kernel on the fields of a vector file's case. Gives its outputs, and `cycles`.

    The call works out of place. An output that is given only sets its length.
    """
    kernel = find_kernel(algorithm, impl)
    return call_once(
        Point(kernel, load_core(str(core), set or {}), warm=warm, compiler=compiler, sim=sim),
        fields,
    )


@_checked
def study(
    file: str | Path,
    *,
    out: str | Path | None = None,
    sim: str = DEFAULT_SIMULATOR,
    scheduler: str | None = None,
) -> pd.DataFrame:
    """A row for each point. With `out`, it also writes what `snowrv study` does.

    A failed point has no row. It gives a warning, and is listed in `attrs["failures"]`.
    """
    plan = plan_study(Path(file), sim)
    results = (
        run_study(plan, Path(out), scheduler)[0] if out else measure_studies([plan], scheduler)[0]
    )
    frame = results.own_frame
    frame.attrs["failures"] = failures = [failure.message for failure in results.failures]
    if failures:
        warnings.warn(f"{len(failures)} points failed; the first is {failures[0]}", stacklevel=2)
    return frame


@_checked
def load(file: str | Path) -> pd.DataFrame:
    """A row for each record of a `results.jsonl` or `results.json`."""
    return pd.DataFrame(map(record_row, load_results(Path(file))))
