"""The gem5 results that are committed, for people without gem5."""

from collections.abc import Iterable
from functools import cache

from snowrv import paths
from snowrv.core import load_core
from snowrv.gem5.details import code_digest, parameters_digest
from snowrv.gem5.statistics import headline
from snowrv.generate.headers import extras_digest
from snowrv.isa import load_isa
from snowrv.kernels import kernels_of
from snowrv.record import Record, load_results

FILE = paths.RECORDED / "gem5.json"


def recorded_results() -> list[Record]:
    return load_results(FILE)


@cache
def _code(algorithm: str, impl: str, compiler: str) -> str | None:
    kernel = kernels_of(algorithm).get(impl)
    return code_digest(kernel.build(compiler)) if kernel else None


@cache
def _core_and_parameters(name: str) -> tuple[str, str]:
    core = load_core(name)
    return core.sha256, parameters_digest(core)


def why_stale(record: Record) -> str | None:
    """What has changed since gem5 gave this record, if anything."""
    assert record.gem5
    assert record.compiler
    core, parameters = _core_and_parameters(record.core)
    digests = {
        "the kernel": (
            record.gem5.code_sha256,
            _code(record.algorithm, record.impl, record.compiler),
        ),
        "the core": (record.provenance.core_sha256, core),
        "gem5's configuration": (record.gem5.parameters_sha256, parameters),
        "the gem5 extras": (record.gem5.extras_sha256, extras_digest(load_isa())),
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
