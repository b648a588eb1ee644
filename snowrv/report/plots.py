"""Speed-up bars, and throughput against message size."""

from collections.abc import Mapping
from pathlib import Path

import matplotlib as mpl
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, NullFormatter

from snowrv.report.frames import PAPER, TITLES
from snowrv.report.table import three_figures

# Okabe and Ito's colour-blind-safe palette, with a marker for print.
STYLES = {
    "reference": ("#999999", "v"),
    "tables": ("#0072B2", "s"),
    "sdr": ("#E69F00", "o"),
    "snow": ("#009E73", "D"),
}
_PLAIN_NUMBERS = FuncFormatter(lambda value, _: f"{value:,g}")


def _tidy(axes: Axes) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", color="#E4E4E4")
    axes.set_axisbelow(True)


def _add_legend(figure: Figure) -> None:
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
    figure = Figure(figsize=(11, 4.4), layout="constrained")
    figure.suptitle(title)
    shown = headline[~headline["impl"].isin(["reference"])]
    panels = figure.subplots(1, len(cores), sharey=True, squeeze=False)[0]
    for axes, (core, caption) in zip(panels, cores.items(), strict=True):
        theirs = (shown["core"] == PAPER) & (shown["impl"] == "sdr") & (core == "sdr")
        groups = pd.concat([shown[shown["core"] == core], shown[theirs]]).groupby(
            "algorithm", sort=False
        )
        width = 0.86 / groups.size().max()
        for place, (_, group) in enumerate(groups):
            for index, row in enumerate(group.to_dict("records")):
                colour, published = STYLES[row["impl"]][0], row["core"] == PAPER
                bars = axes.bar(
                    place + (index - (len(group) - 1) / 2) * width,
                    row["speedup"],
                    width * 0.92,
                    color="white" if published else colour,
                    edgecolor=colour,
                    hatch="////" if published else None,
                    label="the paper's own figure" if published else row["impl"],
                )
                axes.bar_label(bars, [f"{three_figures(row['speedup'])}×"], padding=2, fontsize=8)
        axes.set_xticks(range(len(groups)), [TITLES[str(name)] for name, _ in groups])
        axes.set_title(caption, fontsize=10)
        axes.set_yscale("log")
        axes.set_ylim(0.7, shown["speedup"].max() * 1.4)
        axes.set_yticks([tick for tick in (1, 2, 5, 10, 20, 50, 100) if tick < axes.get_ylim()[1]])
        axes.yaxis.set_major_formatter(_PLAIN_NUMBERS)
        axes.yaxis.set_minor_formatter(NullFormatter())
        _tidy(axes)
    panels[0].set_ylabel("speed-up over software only (log scale)")
    _add_legend(figure)
    return figure


def throughput_curves(results: pd.DataFrame, cores: Mapping[str, str], title: str) -> Figure:
    algorithms = list(results["algorithm"].unique())
    figure = Figure(figsize=(3.2 * len(algorithms), 3.4 * len(cores)), layout="constrained")
    figure.suptitle(title)
    grid = figure.subplots(len(cores), len(algorithms), sharex=True, sharey="row", squeeze=False)
    for panels, (core, caption) in zip(grid, cores.items(), strict=True):
        for axes, algorithm in zip(panels, algorithms, strict=True):
            chosen = results[(results["core"] == core) & (results["algorithm"] == algorithm)]
            for impl, curve in chosen.groupby("impl", sort=False):
                colour, marker = STYLES[str(impl)]
                axes.plot(
                    curve["bytes"],
                    curve["mbit_per_s"],
                    color=colour,
                    marker=marker,
                    ms=3.5,
                    label=impl,
                )
            axes.set_xscale("log", base=4)
            axes.set_yscale("log")
            axes.xaxis.set_major_formatter(_PLAIN_NUMBERS)
            axes.yaxis.set_major_formatter(_PLAIN_NUMBERS)
            axes.set_title(TITLES[algorithm], fontsize=10)
            _tidy(axes)
        panels[0].set_ylabel(f"Mbit/s on {caption}")
    for axes in grid[-1]:
        axes.set_xlabel("message size (bytes)")
    _add_legend(figure)
    return figure


def save(figure: Figure, stem: Path) -> None:
    """Writes a PNG and an SVG, whose bytes depend only on the figure."""
    figure.savefig(stem.with_suffix(".png"), dpi=130)
    with mpl.rc_context({"svg.hashsalt": "snowrv"}):
        figure.savefig(stem.with_suffix(".svg"), metadata={"Date": None})
