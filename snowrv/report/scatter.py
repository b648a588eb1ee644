"""One series' cycles against another's."""

from collections.abc import Sequence

from matplotlib.figure import Figure

from snowrv.kernels import MICRO
from snowrv.record import Record
from snowrv.report.plots import STYLES, add_legend, use_log_scale

_OTHER = ("#000000", ".")


def scatter(pairs: Sequence[tuple[Record, Record]], labels: tuple[str, str], title: str) -> Figure:
    """Each pair is the baseline's record and the other's."""
    figure = Figure(figsize=(12, 5.2), layout="constrained")
    figure.suptitle(title, parse_math=False)
    both, difference = figure.subplots(1, 2, sharex=True)
    groups: dict[str, list[tuple[int, int]]] = {}
    for base, other in pairs:
        name = "microbenchmarks" if base.algorithm == MICRO else base.impl.removesuffix("-c")
        groups.setdefault(name, []).append((base.cycles, other.cycles))
    for name, points in groups.items():
        colour, marker = STYLES.get(name, _OTHER)
        x, y = zip(*points, strict=True)
        both.plot(x, y, marker, c=colour, ms=4, label=name)
        difference.plot(x, [100 * (b / a - 1) for a, b in points], marker, c=colour, ms=4)
    both.set_xscale("log")
    use_log_scale(both)
    both.xaxis.set_major_formatter("{x:,.0f}")
    both.axline((1000, 1000), (10_000, 10_000), color="#999999", linewidth=0.8, zorder=0)
    both.set_ylabel(f"cycles: {labels[1]}", parse_math=False)
    difference.axhline(0, color="#999999", linewidth=0.8, zorder=0)
    difference.spines[["top", "right"]].set_visible(False)
    difference.set_ylabel(f"{labels[1]} over {labels[0]} (%)", parse_math=False)
    for axes in (both, difference):
        axes.set_xlabel(f"cycles: {labels[0]}", parse_math=False)
    add_legend(figure)
    return figure
