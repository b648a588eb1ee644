"""Speed-up bars, and throughput and cost against message size."""

from collections.abc import Mapping, Sequence
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from snowrv.report.frames import PAPER, TITLES, X86
from snowrv.report.table import three_figures

GOAL_MBIT_PER_S = 20_000  # what 5G asks for

# Okabe and Ito's colour-blind-safe palette, with a marker for print.
STYLES = {
    "reference": ("#999999", "v"),
    "tables": ("#0072B2", "s"),
    "rvv": ("#56B4E9", "^"),
    "zvk": ("#CC79A7", "P"),
    "sdr": ("#E69F00", "o"),
    "snow": ("#009E73", "D"),
    X86: ("#000000", "x"),
}
_LABELS = {X86: "x86, derived from published rates"}
_PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:,.10g}")


def use_log_scale(axes: Axes) -> None:
    axes.set_yscale("log")
    axes.yaxis.set_major_formatter(_PLAIN_NUMBERS)
    axes.yaxis.set_minor_formatter(NullFormatter())
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#E4E4E4")
    axes.set_axisbelow(True)


def add_legend(figure: Figure) -> None:
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    figure.legend(
        entries.values(), entries, loc="outside lower center", ncols=len(entries), frameon=False
    )


def speedup_bars(headline: pd.DataFrame, cores: Mapping[str, str], title: str) -> Figure:
    """`cores` gives each core's caption. The paper's bars stand beside those of its own core."""
    figure = Figure(figsize=(13, 3.4 * len(cores)), layout="constrained")
    figure.suptitle(title)
    figure.supylabel("speed-up over software only (log scale)", fontsize=10)
    shown = headline[headline["impl"] != "reference"]
    lowest, highest = shown["speedup"].min() / 1.4, shown["speedup"].max() * 1.5
    panels = figure.subplots(len(cores), 1, squeeze=False)[:, 0]
    for axes, (core, caption) in zip(panels, cores.items(), strict=True):
        theirs = (shown["core"] == PAPER) & (shown["impl"] == "sdr") & (core == "sdr")
        bars = pd.concat([shown[shown["core"] == core], shown[theirs]])
        place, centres = 0, {}
        for algorithm, group in bars.groupby("algorithm", sort=False):
            centres[TITLES[str(algorithm)]] = place + (len(group) - 1) / 2
            for row in group.to_dict("records"):
                colour, published = STYLES[row["impl"]][0], row["core"] == PAPER
                bar = axes.bar(
                    place,
                    row["speedup"],
                    0.9,
                    color="white" if published else colour,
                    edgecolor=colour,
                    hatch="////" if published else None,
                    label="the paper's figure for its own instructions"
                    if published
                    else row["impl"],
                )
                axes.bar_label(bar, [three_figures(row["speedup"])], padding=2, fontsize=8)
                place += 1
            place += 1
        axes.set_xticks(list(centres.values()), list(centres))
        axes.set_title(caption, fontsize=10)
        axes.margins(x=0.01)
        use_log_scale(axes)
        axes.set_yticks([0.2, 0.5, 1, 2, 5, 10, 20, 50, 100])
        axes.set_ylim(lowest, highest)
    add_legend(figure)
    return figure


def _draw_curves(
    panels: Sequence[Axes], runs: pd.DataFrame, quantity: str, goal: float | None
) -> None:
    """A panel for each algorithm, and a curve for each implementation."""
    for axes, (algorithm, chosen) in zip(
        panels, runs.groupby("algorithm", sort=False), strict=True
    ):
        for impl, curve in chosen.groupby("impl", sort=False):
            colour, marker = STYLES[str(impl)]
            label, dashes = _LABELS.get(str(impl), impl), ":" if impl == X86 else "-"
            axes.plot(
                curve["bytes"],
                curve[quantity],
                dashes,
                c=colour,
                marker=marker,
                ms=3.5,
                label=label,
            )
        if goal:
            label = f"{GOAL_MBIT_PER_S // 1000} Gbit/s"
            axes.axhline(goal, color="#D55E00", linestyle="--", linewidth=1, label=label)
        axes.set_xscale("log", base=4)
        axes.set_xticks([64, 1024, 16384])
        axes.xaxis.set_major_formatter(_PLAIN_NUMBERS)
        axes.xaxis.set_minor_formatter(NullFormatter())
        axes.set_title(TITLES[str(algorithm)], fontsize=10)
        axes.set_xlabel("message size (bytes)")
        use_log_scale(axes)


def throughput_curves(results: pd.DataFrame, cores: Mapping[str, str], title: str) -> Figure:
    """The 5G goal is drawn for each core on which something reaches it."""
    count = results["algorithm"].nunique()
    figure = Figure(figsize=(2.4 * count, 3.6 * len(cores)), layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(len(cores), count, sharey="row", squeeze=False)
    for panels, (core, caption) in zip(grid, cores.items(), strict=True):
        runs = results[results["core"] == core]
        reached = runs["mbit_per_s"].max() >= GOAL_MBIT_PER_S
        _draw_curves(panels, runs, "mbit_per_s", GOAL_MBIT_PER_S if reached else None)
        panels[0].set_ylabel(f"Mbit/s on {caption}")
    add_legend(figure)
    return figure


def cost_curves(results: pd.DataFrame, x86: pd.DataFrame, clock_mhz: float, title: str) -> Figure:
    """Cycles per byte on one core."""
    runs = pd.concat([results[results["impl"] != "reference"], x86])
    rows = -(-runs["algorithm"].nunique() // 3)
    figure = Figure(figsize=(12, 3.7 * rows), layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(rows, 3, sharey=True, squeeze=False)
    _draw_curves(list(grid.flat), runs, "cycles_per_byte", 8 * clock_mhz / GOAL_MBIT_PER_S)
    for axes in grid[:, 0]:
        axes.set_ylabel("cycles per byte (lower is faster)")
    add_legend(figure)
    return figure


def save(figure: Figure, stem: Path) -> None:
    """Writes a PNG and an SVG, whose bytes depend only on the figure."""
    figure.savefig(stem.with_suffix(".png"), dpi=110)
    with mpl.rc_context({"svg.hashsalt": "snowrv"}):
        figure.savefig(stem.with_suffix(".svg"), metadata={"Date": None})
