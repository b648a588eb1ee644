"""For notebooks and scripts: measure a point or a study, and get a pandas frame.

Each call reads the instructions, kernels and cores afresh, so it sees any edit since the last.
"""

import warnings
from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from snowrv import workspace
from snowrv.core import load_core
from snowrv.kernels import find_kernel
from snowrv.measure import measure
from snowrv.point import Point
from snowrv.record import load_results
from snowrv.study.frame import record_row
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies, run_study

__all__ = ["load", "run", "study"]


def run(
    algorithm: str,
    impl: str,
    *,
    core: str | Path = "inorder",
    bytes: int = 1500,
    streams: int = 1,
    warm: bool = True,
    in_place: bool = True,
    compiler: str = "clang",
    sim: str = "spike",
    set: Mapping[str, float] | None = None,
) -> pd.DataFrame:
    """One row, as `snowrv run` measures it. `set` overrides core settings."""
    workspace.read_again()
    overrides = [f"{key}={str(value).lower()}" for key, value in (set or {}).items()]
    kernel, settings = find_kernel(algorithm, impl), load_core(str(core), overrides)
    point = Point(kernel, settings, int(bytes), int(streams), warm, in_place, compiler, sim)
    return pd.DataFrame([record_row(measure(point)) | dict(set or {})])


def study(
    file: str | Path,
    *,
    out: str | Path | None = None,
    sim: str = "spike",
    scheduler: str | None = None,
) -> pd.DataFrame:
    """A row for each point. With `out`, it also writes what `snowrv study` does.

    A failed point has no row. It gives a warning, and is listed in `attrs["failures"]`.
    """
    workspace.read_again()
    plan = plan_study(Path(file), sim)
    results = (
        run_study(plan, Path(out), scheduler)[0] if out else measure_studies([plan], scheduler)[0]
    )
    frame = results.own_frame
    frame.attrs["failures"] = failures = [it.message for it in results.failures]
    if failures:
        warnings.warn(f"{len(failures)} points failed; the first is {failures[0]}", stacklevel=2)
    return frame


def load(file: str | Path) -> pd.DataFrame:
    """A row for each record of a `results.jsonl` or `results.json`."""
    return pd.DataFrame(map(record_row, load_results(Path(file))))
