"""One call of a kernel, on a user's own key and bytes."""

from collections.abc import Mapping
from types import SimpleNamespace
from typing import Any

from snowrv.errors import BadInputError, unknown_name
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_checked
from snowrv.measure.warm_up import calls_on

_NOTES = ("name", "source")  # that a vector file's case may have


def call_once(point: Point, fields: Mapping[str, Any]) -> SimpleNamespace:
    """The outputs, which the kernel and the reference agree on, and the call's cycles."""
    workload, origin = point.kernel.workload, f"{point.kernel.algorithm}'s call"
    if not workload.has_message:
        raise BadInputError(f"{workload.name} takes no message; use api.run")
    names = [each.name for each in workload.signature if each.is_input or each.kind == "out"]
    for name in sorted(fields.keys() - {*names, *_NOTES}):
        raise BadInputError(f"{origin}: {unknown_name('field', name, names)}")
    case = workload.answered(fields, origin)
    calls = calls_on(case, point.warm)
    cycles = min(
        run_checked(each, point.core, calls, point.compiler, point.sim).report.calls[-1].totals.cycles
        for each in point.kernel.each
    )
    outputs = {each.name: case[each.name] for each in workload.of_kind("out")}
    return SimpleNamespace(**outputs | {"cycles": cycles})
