"""What all figures share: colours, axes, the legend, and the files that they become."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snowrv.kernels import implementations
from snowrv.toolchain.cache import Ingredient, cached

if TYPE_CHECKING:  # a cached figure needs no matplotlib, which takes a second to load
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# Okabe and Ito's colour-blind-safe palette, with a marker for print.
_STYLES = {
    "reference": ("#999999", "v"),
    "tables": ("#0072B2", "s"),
    "rvv": ("#56B4E9", "^"),
    "zvk": ("#CC79A7", "P"),
    "sdr": ("#E69F00", "o"),
    "snow": ("#009E73", "D"),
}
# For any others: the palette's last colour, and then Paul Tol's.
_SPARE = [("#882255", "*"), ("#D55E00", "h"), ("#332288", "X"), ("#999933", "<"), ("#44AA99", ">")]
FOREIGN = ("#000000", "x")  # a machine that is not ours
FORMATS = ("svg", "pdf", "png")


def style_of(impl: str) -> tuple[str, str]:
    """A variant, such as snow-c, looks like what it varies."""
    if impl not in implementations():
        return FOREIGN
    families = dict.fromkeys(name.partition("-")[0] for name in implementations())
    others = (name for name in families if name not in _STYLES)
    spare = {name: _SPARE[index % len(_SPARE)] for index, name in enumerate(others)}
    return (_STYLES | spare)[impl.partition("-")[0]]


def tidy(axes: "Axes", grid: str) -> None:
    axes.spines[["top", "right"]].set_visible(False)
    getattr(axes, f"{grid}axis").grid(color="#E4E4E4")
    axes.set_axisbelow(True)


def plain_numbers(axis: Any) -> None:
    axis.set_major_formatter(lambda value, _: f"{value:,.10g}")
    axis.set_minor_formatter(lambda value, _: "")


def add_legend(figure: "Figure", entries: dict[str, Any]) -> None:
    """Under the panels, in as many columns as fit. The figure grows to hold it."""
    width, height = figure.get_size_inches()
    if entries:
        across = max(1, int(width / (0.75 + 0.075 * max(map(len, entries)))))
        figure.set_size_inches(width, height + 0.22 * -(-len(entries) // across))
        names = [f" {it}" for it in entries]  # matplotlib would drop one that starts with _
        figure.legend(
            entries.values(), names, loc="outside lower center", ncols=across, frameon=False
        )


@contextmanager
def house_style() -> Iterator[None]:
    from matplotlib import style

    # Text stays text, fonts are embedded as publishers ask, and the bytes never vary.
    fixed = {"text.parse_math": False, "pdf.fonttype": 42, "svg.hashsalt": "snowrv", "font.size": 9}
    with style.context(["default", fixed]):
        yield


@dataclass(frozen=True)
class Plot:
    name: str  # of its files
    title: str
    notes: list[str]
    content: str = field(repr=False)  # all that decides how it looks, bar the code
    draw: Callable[[], "Figure"] = field(repr=False)

    def files(self) -> dict[str, bytes]:
        def build(folder: Path) -> None:
            undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}
            with house_style():
                figure = self.draw()
                for suffix in FORMATS:
                    figure.savefig(folder / f"plot.{suffix}", dpi=120, metadata=undated[suffix])

        code = sorted(Path(__file__).parent.glob("*.py"))
        key: list[Ingredient] = [
            version("matplotlib"),
            self.title,
            self.content,
            *implementations(),
            *code,
        ]
        folder = cached("figures", key, build)
        return {f"{self.name}.{it}": (folder / f"plot.{it}").read_bytes() for it in FORMATS}
