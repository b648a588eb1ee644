"""What all figures share: colours, axes, the legend, and the files that they become."""

import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import TYPE_CHECKING, Any

from snowrv.build.cache import cached, code_digest
from snowrv.study.selection import STALE
from snowrv.support.digests import digest
from snowrv.support.progress import note
from snowrv.workloads.catalogue import catalogue, implementations

if TYPE_CHECKING:  # a cached figure needs no matplotlib, which takes a second to load
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

# For implementations that state no colour: one of Okabe and Ito's, and some of Paul Tol's.
_SPARE = [("#882255", "*"), ("#D55E00", "h"), ("#332288", "X"), ("#999933", "<"), ("#44AA99", ">")]
FOREIGN = ("#000000", "x")  # a machine that is not ours
FORMATS = ("svg", "pdf", "png")


def family_of(impl: str) -> str:
    """A variant such as NAME-c, or a kernel such as NAME:loads, belongs with NAME."""
    return re.split("[-:]", impl)[0]


def style_of(impl: str) -> tuple[str, str]:
    """Its colour and its marker."""
    known, impl = implementations(), impl.partition(":")[0]
    if impl not in known:
        return FOREIGN
    stated = {name: (entry.colour, entry.marker) for name, entry in known.items() if entry.colour}
    others = (name for name in dict.fromkeys(map(family_of, known)) if name not in stated)
    spare = {name: _SPARE[index % len(_SPARE)] for index, name in enumerate(others)}
    return stated.get(impl) or (stated | spare)[family_of(impl)]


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
        names = [f" {name}" for name in entries]  # matplotlib would drop one that starts with _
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


def _without_glyphs(figure: "Figure") -> str:
    from matplotlib.font_manager import FontProperties, findfont, get_font
    from matplotlib.text import Text

    glyphs = get_font(findfont(FontProperties())).get_charmap()
    used = "".join(text.get_text() for text in figure.findobj(Text))
    return "".join(dict.fromkeys(each for each in used if each != "\n" and ord(each) not in glyphs))


@dataclass(frozen=True)
class Plot:
    name: str  # of its files
    title: str
    notes: list[str]
    content: str = field(repr=False)  # all that decides how it looks, bar the code
    draw: Callable[[], "Figure"] = field(repr=False)

    def files(self) -> dict[str, bytes]:
        stale = [text for text in self.notes if text.startswith(STALE)]
        data = [self.title, self.content, *stale]

        def build(folder: Path) -> None:
            # None has a date. The PNG has a digest of its data, by which to tell a stale copy.
            shown = {"Description": digest(data)}
            metadata = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": shown}
            with house_style(), warnings.catch_warnings():
                warnings.filterwarnings("ignore", "Glyph .* missing|.*does not support")
                figure = self.draw()
                if stale:
                    title = "\n".join([figure.get_suptitle(), *stale])
                    figure.suptitle(title, fontsize=11, wrap=True)
                for suffix in FORMATS:
                    figure.savefig(folder / f"plot.{suffix}", dpi=120, metadata=metadata[suffix])
                if lacking := _without_glyphs(figure):
                    note(
                        f"The plot {self.name} shows boxes for {lacking}, which its font lacks. "
                        "The tables have them."
                    )

        styles = repr([implementations(), catalogue().speedups])
        key = [version("matplotlib"), *data, styles, code_digest("report", "study")]
        folder = cached("figures", key, build)
        return {
            f"{self.name}.{suffix}": (folder / f"plot.{suffix}").read_bytes() for suffix in FORMATS
        }
