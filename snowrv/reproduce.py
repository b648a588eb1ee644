"""Measures every kernel on both cores, and writes the tables and plots."""

from dataclasses import replace
from pathlib import Path

import pandas as pd

from snowrv.core import Core, load_core
from snowrv.gem5.recorded import recorded_results, why_stale
from snowrv.kernels import all_kernels
from snowrv.measure import Point, measure_all
from snowrv.papers import sdr_paper, x86_rates
from snowrv.record import Record
from snowrv.report import plots
from snowrv.report.frames import BEST, headline_frame, results_frame, x86_frame
from snowrv.report.simulators import STALE, Figures, key_of, simulators_table
from snowrv.report.table import Table, rivals_table, speedup_table
from snowrv.report.write import make_folder, write_records
from snowrv.sim.choose import require_timing

PACKET_BYTES, BATCH_STREAMS = 1500, 16
SIZES = (64, 128, 256, 512, 1024, PACKET_BYTES, 2048, 4096, 8192, 16384)
TABLE_SIZES = (SIZES[0], PACKET_BYTES, SIZES[-1])
_BASELINE = "Software only is the faster of tables and rvv on the same work."


def _caption(core: Core) -> str:
    return f"the {core.name} core ({core.settings.clock_mhz:,g} MHz)"


def _spike_points(cores: list[Core], batch_core: Core) -> list[Point]:
    kernels = [kernel for kernel in all_kernels() if not kernel.is_variant]
    points = [Point(kernel, core, size) for core in cores for kernel in kernels for size in SIZES]
    batched = [kernel for kernel in kernels if kernel.impl != "reference"]
    points += [Point(kernel, batch_core, PACKET_BYTES, BATCH_STREAMS) for kernel in batched]
    return points


def _gem5_points(points: list[Point]) -> list[Point]:
    """Those that the tables show: every kernel on one packet, and the best on the other work."""
    packets = [it for it in points if (it.bytes, it.streams) == (PACKET_BYTES, 1)]
    best = [it for it in points if it.kernel.impl == BEST and it.bytes in TABLE_SIZES]
    minor, ooo = load_core("minor"), load_core("ooo")
    on_minor = [*packets, *(it for it in best if it not in packets)]
    return [
        *(replace(it, core=minor, sim="gem5") for it in on_minor),
        *(replace(it, core=ooo, sim="gem5") for it in packets),
    ]


def _gem5_figures(records: list[Record]) -> tuple[Figures, str]:
    """With a note on where they come from: this run if it used gem5, or else the record."""
    if any(record.gem5 for record in records):
        return Figures(records, ()), "gem5's figures are from this run."
    impls = {record.impl for record in records}
    recorded = [it for it in recorded_results() if it.impl in impls]
    stale = {key_of(it): why for it in recorded if (why := why_stale(it))}
    origin = "gem5's figures are recorded ones; --sim gem5 measures them."
    if stale:
        changed = " and ".join(sorted(set(stale.values())))
        origin += f" Those marked {STALE} are stale: {changed} changed since."
    return Figures([*records, *recorded], stale), origin


def _beside_gem5(records: list[Record], figures: Figures, origin: str) -> Table:
    rows = [it for it in records if (it.bytes, it.streams) == (PACKET_BYTES, 1)]
    notes = [
        "Spike runs the inorder core. gem5 runs minor, which is inorder with MinorCPU's own costs, "
        "and ooo. Each speed-up is over software only on the same core.",
        origin,
    ]
    return simulators_table(rows, figures, "Speed-ups on Spike and on gem5", notes)


def _beside_the_paper(out: Path, singles: pd.DataFrame, cores: list[Core]) -> Table:
    paper, captions = sdr_paper(), {core.name: _caption(core) for core in cores}
    headline = headline_frame(singles, PACKET_BYTES, paper)
    clocks = " and ".join(f"{it.name} ({it.settings.clock_mhz:,g} MHz)" for it in cores)
    title = f"One whole call on a {PACKET_BYTES:,}-byte message"
    notes = [
        f"Ours: Spike with the cycle model, on {clocks}.",
        "Every run's output was checked. Speed-ups are over software only.",
        _BASELINE,
        f"Paper: {paper.source}. "
        f"It states no message size. Its cyc/B are derived, at {paper.clock_mhz:g} MHz.",
    ]
    headline.to_csv(out / "speedup.csv", index=False)
    plots.save(plots.speedup_bars(headline, captions, title), out / "speedup")
    curves = plots.throughput_curves(singles, captions, "Throughput of one whole call")
    plots.save(curves, out / "throughput")
    return speedup_table(headline, title, notes)


def _beside_the_rivals(
    out: Path,
    results: pd.DataFrame,
    core: Core,
    on_gem5: dict[tuple[str, int, int], str],
    origin: str,
) -> Table:
    rates, clock = x86_rates(), core.settings.clock_mhz
    runs, x86 = results[results["core"] == core.name], x86_frame(rates)
    title = f"Whole calls on {_caption(core)}"
    notes = [
        f"5G's {plots.GOAL_MBIT_PER_S // 1000} Gbit/s is {8 * clock / plots.GOAL_MBIT_PER_S:g} "
        "cycles per byte here. The last two columns are speed-ups.",
        _BASELINE,
        f"gem5 is the rate of {BEST} on MinorCPU. {origin}",
        f"x86 is derived from published rates, assuming {rates.clock_ghz:g} GHz: {rates.source}.",
    ]
    plots.save(plots.cost_curves(runs[runs["streams"] == 1], x86, clock, title), out / "rivals")
    return rivals_table(runs[runs["bytes"].isin(TABLE_SIZES)], x86, on_gem5, title, notes)


def reproduce(out: Path, sim: str = "spike") -> list[Table]:
    """With gem5 as `sim`, its columns are measured too, rather than recorded."""
    make_folder(out)
    sdr, inorder = load_core("sdr"), load_core("inorder")
    require_timing(sim, inorder)
    points = _spike_points([sdr, inorder], batch_core=inorder)
    if sim == "gem5":
        points += _gem5_points([it for it in points if it.core is inorder])
    records = measure_all(points)
    write_records(records, out)
    results = results_frame([it for it in records if not it.gem5])
    figures, origin = _gem5_figures(records)
    ours = [it for it in records if it.core == inorder.name]
    best = [it for it in ours if it.impl == BEST]
    on_gem5 = {(it.algorithm, it.bytes, it.streams): figures.gbit_per_s("Minor", it) for it in best}
    tables = {
        "speedup": _beside_the_paper(out, results[results["streams"] == 1], [sdr, inorder]),
        "simulators": _beside_gem5(ours, figures, origin),
        "rivals": _beside_the_rivals(out, results, inorder, on_gem5, origin),
    }
    for name, table in tables.items():
        (out / f"{name}.md").write_text(table.as_markdown(), "utf-8")
    return list(tables.values())
