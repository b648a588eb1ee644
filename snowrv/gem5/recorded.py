"""The gem5 results that are committed, for people without gem5."""

from collections.abc import Callable, Iterable
from functools import cache

from snowrv import paths, workspace
from snowrv.core import Core, load_core
from snowrv.gem5.details import code_digest, parameters_digest
from snowrv.gem5.statistics import headline
from snowrv.generate.headers import extras_digest
from snowrv.isa import built_in_isa
from snowrv.kernels import kernels_of
from snowrv.measure import heading
from snowrv.point import Point
from snowrv.record import Record, load_results

FILE = paths.RECORDED / "gem5.json"
_WORK = (
    "algorithm",
    "impl",
    "core",
    "bytes",
    "streams",
    "warm",
    "in_place",
    "compiler",
    "packet_mix",
)


def recorded_results() -> list[Record]:
    return load_results(FILE)


@cache
def _by_work() -> dict[tuple[object, ...], Record]:
    return {tuple(getattr(it, name) for name in _WORK): it for it in recorded_results()}


def recorded_for(point: Point) -> Record | None:
    named = heading(point)
    return _by_work().get(tuple(named[name] for name in _WORK))


@workspace.read_once
def _code_digests() -> Callable[[str, str, str], str | None]:
    @cache
    def of(algorithm: str, impl: str, compiler: str) -> str | None:
        kernel = kernels_of(algorithm).get(impl)
        return code_digest(kernel.build(compiler)) if kernel else None

    return of


def why_stale(record: Record, core: Core | None = None) -> str | None:
    """What has changed since gem5 gave this record, if anything."""
    assert record.gem5
    assert record.compiler
    core = core or load_core(record.core)
    digests = {
        "the kernel": (
            record.gem5.code_sha256,
            _code_digests()(record.algorithm, record.impl, record.compiler),
        ),
        "the core": (record.provenance.core_sha256, core.sha256),
        "gem5's configuration": (
            record.gem5.parameters_sha256,
            parameters_digest(core, built_in_isa()),
        ),
        "the gem5 extras": (record.gem5.extras_sha256, extras_digest(built_in_isa())),
    }
    return next((name for name, (then, now) in digests.items() if then != now), None)


def write_recorded(records: Iterable[Record]) -> None:
    """Keeps those from gem5, a line each, with only their main statistics."""
    lines = [
        it.model_copy(
            update={"gem5": it.gem5.model_copy(update={"statistics": headline(it.gem5.statistics)})}
        ).model_dump_json()
        for it in records
        if it.gem5
    ]
    FILE.write_text('{"format": 1, "records": [\n' + ",\n".join(lines) + "\n]}\n", "utf-8")
