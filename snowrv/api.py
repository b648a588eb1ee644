"""For notebooks and scripts: measure a point or a study, and get a pandas frame.

Each call reads the instructions, kernels and cores afresh, so it sees any edit since the last.
"""

import warnings
from collections.abc import Callable, Mapping
from functools import wraps
from inspect import signature
from pathlib import Path
from typing import Annotated, Any, ParamSpec

import pandas as pd
from pydantic import BeforeValidator, create_model

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.errors import BadInputError
from snowrv.measure.point import Point
from snowrv.measure.record import load_results
from snowrv.measure.timed_call import measure
from snowrv.report.write import run_study
from snowrv.sim.registry import DEFAULT_SIMULATOR
from snowrv.spec.core_files import load_core
from snowrv.study.frame import record_row
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies
from snowrv.support import workspace
from snowrv.support.documents import validate
from snowrv.workloads.catalogue import find_kernel

__all__ = ["load", "run", "study"]

P = ParamSpec("P")


def _no_bool(value: object) -> object:
    if isinstance(value, bool):
        raise ValueError(f"must be a whole number, not {value}")
    return value


def _no_text(value: object) -> object:
    if isinstance(value, str | bytes):
        raise ValueError(f"must be True or False, not {value!r}")
    return value


_Count = Annotated[int, BeforeValidator(_no_bool)]
_Flag = Annotated[bool, BeforeValidator(_no_text)]


def _checked(function: Callable[P, pd.DataFrame]) -> Callable[P, pd.DataFrame]:
    """Holds the arguments to their types, as the command line does, and reads the material."""
    parameters = signature(function)
    fields: dict[str, Any] = {
        name: (parameter.annotation, ...) for name, parameter in parameters.parameters.items()
    }
    model = create_model(function.__name__, **fields)

    @wraps(function)
    def call(*positional: P.args, **named: P.kwargs) -> pd.DataFrame:
        try:
            given = parameters.bind(*positional, **named)
        except TypeError as error:
            raise BadInputError(f"api.{function.__name__}: {error}") from error
        given.apply_defaults()
        given.arguments.update(validate(model, given.arguments, f"api.{function.__name__}"))
        workspace.read_again()
        return function(*given.args, **given.kwargs)

    return call


@_checked
def run(
    algorithm: str,
    impl: str,
    *,
    core: str | Path = "inorder",
    bytes: _Count = 1500,
    streams: _Count = 1,
    warm: _Flag = True,
    in_place: _Flag = True,
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
    set: Mapping[str, Any] | None = None,
) -> pd.DataFrame:
    """One row, as `snowrv run` measures it. `set` overrides core settings."""
    overrides = [f"{key}={str(value).lower()}" for key, value in (set or {}).items()]
    kernel, settings = find_kernel(algorithm, impl), load_core(str(core), overrides)
    point = Point(kernel, settings, bytes, streams, warm, in_place, compiler, sim)
    return pd.DataFrame([record_row(measure(point)) | dict(set or {})])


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
