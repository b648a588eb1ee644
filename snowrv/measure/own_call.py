"""One call of a kernel, on a user's own key and bytes."""

from collections.abc import Mapping
from dataclasses import replace
from numbers import Integral
from types import SimpleNamespace
from typing import Any

from snowrv.errors import BadInputError, unknown_name
from snowrv.measure.point import Point
from snowrv.measure.timed_call import run_timed
from snowrv.measure.warm_up import calls_on
from snowrv.workloads.workload import Workload

_NOTES = ("name", "source", "via")  # that a vector file's case may have


def _plain(value: Any) -> Any:
    """NumPy's integers, such as a frame gives, as Python's."""
    return int(value) if isinstance(value, Integral) and not isinstance(value, bool) else value


def _case_fields(workload: Workload, given: Mapping[str, Any], origin: str) -> dict[str, Any]:
    """Where an output's length is the caller's choice, its argument bytes(NAME) may state that."""
    ranged = {each.name: each for each in workload.of_kind("out") if each.least is not None}
    lengths = {
        each.name: ranged[each.of] for each in workload.of_kind("bytes") if each.of in ranged
    }
    names = [each.name for each in workload.signature if each.is_input or each.kind == "out"]
    if unknown := sorted(given.keys() - {*names, *lengths, *_NOTES}):
        raise BadInputError(f"{origin}: {unknown_name('field', unknown[0], [*names, *lengths])}")
    fields = {name: _plain(value) for name, value in given.items()}
    for name in lengths.keys() & fields.keys():
        size, output = fields[name], lengths[name]
        if type(size) is not int or not (output.least or 0) <= size <= (output.size or 0):
            wanted = f"from {output.least} to {output.size}"
            raise BadInputError(f"{origin}: {name}: must be {wanted}, not {size!r:.40}")
        if output.name in fields:
            raise BadInputError(f"{origin}: give either {output.name} or {name}")
        fields[output.name] = bytes(size)
    return fields


def call_once(point: Point, fields: Mapping[str, Any]) -> SimpleNamespace:
    """The outputs, which the kernel and the reference agree on, and the call's cycles."""
    workload, origin = point.kernel.workload, f"{point.kernel.algorithm}'s call"
    if workload.repeats:
        raise BadInputError(f"{workload.name} takes no message; use api.run")
    case = workload.answered(_case_fields(workload, fields, origin), origin)
    calls = calls_on(case, point.warm)
    kernels = point.kernel.each
    outcomes = (run_timed(replace(point, kernel=each), calls) for each in kernels)
    cycles = min(outcome.report.calls[-1].totals.cycles for outcome in outcomes)
    outputs = {each.name: case.plain(each, each.output_name) for each in workload.outputs}
    return SimpleNamespace(**outputs | {"cycles": cycles})
