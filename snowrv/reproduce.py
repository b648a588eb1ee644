"""Measures every kernel on both cores, and writes the tables and plots."""

from pathlib import Path

import pandas as pd

from snowrv.core import Core, load_core
from snowrv.kernels import Kernel, all_kernels
from snowrv.measure import Point, measure
from snowrv.papers import sdr_paper, x86_rates
from snowrv.progress import run_all
from snowrv.record import Record
from snowrv.report import plots
from snowrv.report.frames import headline_frame, results_frame, x86_frame
from snowrv.report.table import Table, rivals_table, speedup_table
from snowrv.report.write import make_folder, write_records
from snowrv.toolchain.spike import build_simulator

PACKET_BYTES, BATCH_STREAMS = 1500, 16
SIZES = (64, 128, 256, 512, 1024, PACKET_BYTES, 2048, 4096, 8192, 16384)
_BASELINE = "Software only is the faster of tables and rvv on the same work."


def _caption(core: Core) -> str:
    return f"the {core.name} core ({core.settings.clock_mhz:,g} MHz)"


def _measure_all(cores: list[Core], batch_core: Core) -> list[Record]:
    kernels = [kernel for kernel in all_kernels() if not kernel.is_variant]
    build_simulator()
    run_all("Building kernels", Kernel.build, kernels)
    points = [Point(kernel, core, size) for core in cores for kernel in kernels for size in SIZES]
    batched = [kernel for kernel in kernels if kernel.impl != "reference"]
    points += [Point(kernel, batch_core, PACKET_BYTES, BATCH_STREAMS) for kernel in batched]
    return run_all("Measuring", measure, points)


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


def _beside_the_rivals(out: Path, results: pd.DataFrame, core: Core) -> Table:
    rates, clock = x86_rates(), core.settings.clock_mhz
    runs, x86 = results[results["core"] == core.name], x86_frame(rates)
    title = f"Whole calls on {_caption(core)}"
    notes = [
        f"5G's {plots.GOAL_MBIT_PER_S // 1000} Gbit/s is {8 * clock / plots.GOAL_MBIT_PER_S:g} "
        "cycles per byte here. The last two columns are speed-ups.",
        _BASELINE,
        f"x86 is derived from published rates, assuming {rates.clock_ghz:g} GHz: {rates.source}.",
    ]
    plots.save(plots.cost_curves(runs[runs["streams"] == 1], x86, clock, title), out / "rivals")
    return rivals_table(
        runs[runs["bytes"].isin([SIZES[0], PACKET_BYTES, SIZES[-1]])], x86, title, notes
    )


def reproduce(out: Path) -> list[Table]:
    make_folder(out)
    sdr, inorder = load_core("sdr"), load_core("inorder")
    records = _measure_all([sdr, inorder], batch_core=inorder)
    results = results_frame(records)
    write_records(records, out)
    tables = {
        "speedup": _beside_the_paper(out, results[results["streams"] == 1], [sdr, inorder]),
        "rivals": _beside_the_rivals(out, results, inorder),
    }
    for name, table in tables.items():
        (out / f"{name}.md").write_text(table.as_markdown(), "utf-8")
    return list(tables.values())
