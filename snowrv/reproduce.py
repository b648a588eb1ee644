"""The paper's experiment: measures every kernel on both cores, and writes tables and plots."""

from collections.abc import Sequence
from pathlib import Path

from snowrv.core import Core, load_core
from snowrv.errors import BadInputError
from snowrv.kernels import Kernel, all_kernels
from snowrv.measure import Point, measure
from snowrv.papers import sdr_paper
from snowrv.progress import run_all
from snowrv.record import Results
from snowrv.report import plots
from snowrv.report.frames import headline_frame, results_frame
from snowrv.report.table import SpeedupTable, speedup_table
from snowrv.toolchain.spike import build_simulator

CORES = ("sdr", "inorder")
PACKET_BYTES = 1500
SIZES = (64, 128, 256, 512, 1024, PACKET_BYTES, 2048, 4096, 8192, 16384)


def _caption(core: Core) -> str:
    return f"the {core.name} core ({core.settings.clock_mhz:,g} MHz)"


def reproduce(out: Path, sizes: Sequence[int] = SIZES) -> SpeedupTable:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot make {out}: {error.strerror}; choose another --out") from error
    cores, kernels, paper = [load_core(name) for name in CORES], all_kernels(), sdr_paper()
    build_simulator()
    run_all("Building kernels", Kernel.build, kernels)
    points = [Point(kernel, core, size) for core in cores for kernel in kernels for size in sizes]
    records = run_all("Measuring", measure, points)

    results = results_frame(records)
    headline = headline_frame(results, PACKET_BYTES, paper)
    captions = {core.name: _caption(core) for core in cores}
    clocks = " and ".join(f"{it.name} ({it.settings.clock_mhz:,g} MHz)" for it in cores)
    title = f"One whole call on a {PACKET_BYTES:,}-byte message"
    table = speedup_table(
        headline,
        title,
        notes=[
            f"Ours: Spike with the cycle model, on {clocks}.",
            "Every run's output was checked. Speed-ups are over software only (tables).",
            f"Paper: {paper.source}.",
            f"It states no message size. Its cyc/B are derived, at {paper.clock_mhz:g} MHz.",
        ],
    )
    (out / "results.json").write_text(Results(records=records).model_dump_json(indent=1), "utf-8")
    results.to_csv(out / "results.csv", index=False)
    headline.to_csv(out / "speedup.csv", index=False)
    (out / "speedup.md").write_text(table.as_markdown(), "utf-8")
    plots.save(plots.speedup_bars(headline, captions, title), out / "speedup")
    curves = plots.throughput_curves(results, captions, "Throughput of one whole call")
    plots.save(curves, out / "throughput")
    return table
