"""The results that are committed because they need a rare tool, or much time.

Each function records again what is stale, if it is given the means. It yields what remains stale.
"""

import json
import os
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from unittest.mock import patch

from silicon.compare import METHOD, compare

from evidence import real_core
from snowrv.measure import chips
from snowrv.measure.point import Point
from snowrv.measure.recorded import recorded_for, why_stale, write_recorded
from snowrv.measure.store import stored
from snowrv.sim.rtl.simulator import CORE
from snowrv.spec.core_files import load_core
from snowrv.spec.datapaths import (
    GENERATED,
    RECORDED_CORES,
    recorded_cores,
    recorded_datapaths,
    recorded_timings,
)
from snowrv.spec.silicon import INSTRUCTIONS, recorded_kernels, recorded_tables
from snowrv.study.execute import Failure, execute
from snowrv.support import paths, workspace
from snowrv.support.files import write_whole
from snowrv.support.progress import run_all
from snowrv.synth.conditions import unit_digest
from snowrv.synth.library import read_library
from snowrv.synth.results import COMPARED, recorded_synthesis
from snowrv.synth.run import run_synthesis
from snowrv.synth.units import all_units, find_units, generated_twins


def synthesis(file: Path, liberty: Path | None, can_record: bool) -> Iterator[str]:
    recorded = recorded_synthesis(file)
    stale = sorted({*recorded.stale(), *(all_units().keys() - recorded.by_name.keys())})
    if stale and can_record:
        done = run_synthesis(find_units([name for name in stale if name in all_units()]), liberty)
        done.raise_failures()
        if (done.tools, done.library_sha256) != (recorded.tools, recorded.library_sha256):
            done = run_synthesis(find_units([]), liberty)  # so that all are made alike
            done.raise_failures()
        costs = recorded.by_name | done.by_name
        done = done.model_copy(update={"units": [costs[name] for name in all_units()]})
        write_whole(file, done.model_dump_json(indent=1) + "\n")
        recorded_synthesis.cache_clear()
        recorded_datapaths.cache_clear()
        recorded_timings.cache_clear()
    elif stale:
        yield f"the synthesis of {', '.join(stale)} in {recorded.library}"


def real_cores(can_record: bool) -> Iterator[str]:
    if recorded_cores()[CORE].sha256 == real_core.method_stamp():
        return
    if can_record:
        cores = {CORE: real_core.core_cost(read_library()).model_dump()}
        write_whole(RECORDED_CORES, json.dumps({"format": 1, "cores": cores}, indent=1) + "\n")
        recorded_cores.cache_clear()
        workspace.read_again()
    else:
        yield f"the synthesis of {CORE}"


def comparison(can_record: bool) -> Iterator[str]:
    """Each written instruction's unit with its generated one: ours, and then the examples'."""
    recorded = recorded_synthesis(COMPARED)
    costs, kept = recorded.by_name, list[str]()
    for example in ["", *sorted(paths.ROOT.glob("examples/*"))]:
        with patch.dict(os.environ, SNOWRV_WORKSPACE=str(example)):
            twins = generated_twins(all_units().values())
            names = [each for name in twins for each in (name.removesuffix(GENERATED), name)]
            units = [
                unit for unit in find_units(names) if unit.name in names and unit.name not in kept
            ]
            kept += (unit.name for unit in units)
            stale = [
                unit.name
                for unit in units
                if unit.name not in costs or costs[unit.name].sha256 != unit_digest(unit)
            ]
            if stale and can_record:
                recorded = run_synthesis(find_units(stale))
                recorded.raise_failures()
                costs |= recorded.by_name
            elif stale:
                yield f"the comparison of generated and written units: {', '.join(stale)}"
    if can_record:
        done = recorded.model_copy(update={"units": [costs[name] for name in kept], "warnings": []})
        write_whole(COMPARED, done.model_dump_json(indent=1) + "\n")
        recorded_synthesis.cache_clear()


def _record_again(current: list[Point], stale: list[Point]) -> None:
    records = list(map(recorded_for, current))
    for key in execute(stale):
        if isinstance(key, Failure):
            raise SystemExit(key.message)
        records.append(stored(key))
    # A core's first record stands in for a variant that has none, so the plain core comes first.
    plain = {name: load_core(name).sha256 for name in {p.core.name for p in current + stale}}
    by_name = sorted(filter(None, records), key=lambda each: each.model_dump_json())
    by_name.sort(key=lambda each: each.provenance.core_sha256 != plain[each.core])
    write_recorded("gem5", by_name)


def gem5(wanted: Iterable[Point], can_record: bool) -> Iterator[str]:
    points = list({each.identity: each for point in wanted for each in point.each}.values())
    verdicts = [(point, why_stale(point)) for point in points]
    if can_record:
        _record_again([p for p, why in verdicts if not why], [p for p, why in verdicts if why])
        return
    for (kernel, why), count in Counter((str(p.kernel), why) for p, why in verdicts if why).items():
        yield f"gem5's records of {kernel} ({count}), since {why} changed"


def silicon(tables: Path | None) -> Iterator[str]:
    stale = {
        chip: chips.why_stale(chip, each) or "the method"
        for chip, each in recorded_tables().chips.items()
        if chips.why_stale(chip, each) or each.method_sha256 != METHOD
    }
    if tables and stale:
        fresh = run_all("Predicting", lambda chip: compare(tables, chip), [*stale])
        every = recorded_tables().chips | dict(zip(stale, fresh, strict=True))
        lines = (f"{json.dumps(chip)}: {each.model_dump_json()}" for chip, each in every.items())
        write_whole(INSTRUCTIONS, '{"format": 1, "chips": {\n' + ",\n".join(lines) + "\n}}\n")
        recorded_tables.cache_clear()
    else:
        yield from (
            f"{chip} against its chip's tables, since {stale[chip]} changed" for chip in stale
        )
    for chip, kernels in recorded_kernels().chips.items():
        if why := chips.why_stale(chip, kernels):
            yield f"{chip} against its chip's kernels, which is done by hand, since {why} changed"
