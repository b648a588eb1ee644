"""Tables in each format, figures, and the report's page in a browser."""

import csv
import re
from itertools import combinations

import pytest
from common import needs_browser, repeated, succeeds
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.text import Text

from snowrv.report.chapter import chapter
from snowrv.report.outline import outline
from snowrv.report.style import house_style, style_of
from snowrv.report.table import Table
from snowrv.study.plan import plan_study
from snowrv.study.run import measure_studies
from snowrv.support import paths

AWKWARD = r"=1+1 <script>alert(1)</script> & 5% of a_b $x^{2 \input"
STUDY = f"""\
format = 1
title = '{AWKWARD}'
findings = '{AWKWARD}: {{gain}}'
figures.gain = {{ value = "gain", where = {{ series = "_slow", bytes = 64 }} }}
profiles = {{ bytes = 64 }}

[axes]
algorithm = "uea2"
impl = "snow"
bytes = [64, 256]

[[series]]
label = '{AWKWARD}'

[[series]]
label = "_slow"
set."custom.per_step" = 3

[[tables]]
rows = "series"
columns = "bytes"

[[plots]]
x = "bytes"
"""


@pytest.fixture
def out(tmp_path):
    (tmp_path / "s.toml").write_text(STUDY)
    succeeds("study", tmp_path / "s.toml", "--out", tmp_path / "my results")
    return tmp_path / "my results"


def test_a_users_text_stays_text_in_csv_and_latex(out):
    for name in ("table.csv", "results.csv"):
        rows = list(csv.DictReader((out / name).read_text().splitlines()))
        assert {row["series"] for row in rows} == {"'" + AWKWARD, "_slow"}
    latex = (out / "table.tex").read_text()
    caption = re.search(r"\\caption\{(.*)\}\n", latex)[1]
    assert re.search(r"(?<!\\)[&%_$^]|(?<!math\{)[<>]|\\input", caption) is None
    assert r"\& 5\% of a\_b \$x" in caption
    rows = [
        line for line in latex.splitlines() if line.endswith(r"\\") and "multicolumn" not in line
    ]
    assert [len(re.findall(r"(?<!\\)&", row)) for row in rows] == [2, 2, 2]


def test_each_figure_comes_in_three_formats(out):
    starts = {"png": b"\x89PNG", "pdf": b"%PDF", "svg": b"<?xml"}
    assert all(
        (out / f"plot.{suffix}").read_bytes().startswith(start) for suffix, start in starts.items()
    )


@needs_browser
def test_a_users_text_stays_text_on_the_page(out, page):
    page.goto((out / "report.html").as_uri())
    assert page.title() == page.inner_text("h1") == AWKWARD
    assert re.fullmatch(re.escape(AWKWARD) + r": 0\.\d+×", page.inner_text("#findings + ul"))
    assert page.locator("script").count() == 0


@needs_browser
@pytest.mark.usefixtures("studies")
def test_the_whole_report_in_a_browser(tmp_path, page):
    succeeds("reproduce", "--out", tmp_path / "all")
    alone = (tmp_path / "all/report.html").rename(tmp_path / "report.html")
    page.goto(alone.as_uri())
    headings = page.locator("h2").all_inner_texts()
    assert (headings[0], headings[-1]) == ("Findings", "Provenance")
    assert "–" not in page.inner_text("#findings + ul")
    assert "leave-one-out" in page.inner_text(".problems")
    assert "The SDR paper's Table 5, beside ours" in page.locator("h3").all_inner_texts()
    widths = page.evaluate("[...document.images].map(image => image.naturalWidth)")
    assert (len(widths) >= 10, min(widths) > 0) == (True, True)
    assert page.locator("#findings + ul li").count() <= 5
    assert page.locator("h1 + figure img").bounding_box()["y"] < 200
    names = page.locator("#names ~ dl dt").all_inner_texts()
    assert ({"tables", "rvv", "zvk", "snow"} <= {*names}, names.count("sdr")) == (True, 2)
    assert (
        max(table.locator("[scope=row]").count() for table in page.locator("table:visible").all())
        <= 10
    )
    page.click(".folded summary")
    assert page.locator(".folded table").first.is_visible()
    page.click("#findings + ul li:last-child a")
    assert page.evaluate("scrollY") > 1000
    for width in (1280, 400):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        contents, text = (page.locator(part).bounding_box() for part in ("nav", "main"))
        assert (contents["x"], contents["y"]) == (0, 0)
        assert contents["width"] <= text["x"] or contents["height"] < 60  # so it hides no text


def labels_of(figure):
    """Each text that is drawn, with its box."""
    canvas = FigureCanvasAgg(figure)
    canvas.draw()
    hidden = set()
    for axis in (axis for axes in figure.axes for axis in (axes.xaxis, axes.yaxis)):
        low, high = sorted(axis.get_view_interval())
        ticks = [*axis.get_major_ticks(), *axis.get_minor_ticks()]
        hidden |= {
            tick.label1
            for tick in axis.majorTicks
            if tick not in ticks or not low <= tick.get_loc() <= high
        }
    texts = [
        label
        for label in figure.findobj(Text)
        if label.get_visible() and label.get_text().strip() and label not in hidden
    ]
    return [
        (label.get_text(), label.get_window_extent(canvas.get_renderer()))
        for label in dict.fromkeys(texts)
    ]


@pytest.mark.parametrize(
    "name",
    [
        repeated(path.stem, when=path.stem not in outline().first)
        for path in sorted(paths.STUDIES.glob("*.toml"))
    ],
)
def test_our_studies_have_every_figure_and_no_overlapping_labels(name, studies):
    if (plan := plan_study(studies / f"{name}.toml")).study.slow:
        pytest.skip("only `reproduce --all` runs it")
    shown = chapter(measure_studies([plan])[0])
    assert (shown.problems, len(shown.plots)) == ([], len(plan.study.plots))
    for table in shown.tables[len(plan.study.tables) :]:
        assert table.data["ours"].gt(0).all(), table.title
        assert table.notes, f"{table.title} needs a sentence on how the figures differ"
    with house_style():
        for plot in shown.plots:
            figure = plot.draw()
            labels = labels_of(figure)
            assert [
                (a, b) for (a, one), (b, other) in combinations(labels, 2) if one.overlaps(other)
            ] == []
            assert [
                text for text, box in labels if box.x0 < -1 or box.x1 > figure.bbox.x1 + 1
            ] == []


@pytest.mark.parametrize(("digits", "blocks"), [(18, 1), (19, 2)])
def test_a_table_wider_than_a_terminal_goes_on_below(digits, blocks):
    """A row is its name of four letters, and four cells with a space before each."""
    cells = [digit * digits for digit in "1234"]
    columns = {"left": ["a", "b"], "right": ["c", "d"]}
    table = Table("t", "Title", ("", ""), columns, {"": [["name", *cells]]}, [], None)
    rows = [line.split()[1:] for line in table.as_text().splitlines() if line.startswith("name")]
    assert (len(rows), [cell for row in rows for cell in row]) == (blocks, cells)


def test_no_headline_figure_is_optimistic(studies):
    shown = chapter(measure_studies([plan_study(studies / "headline.toml")])[0])
    texts = [table.as_text() for table in shown.tables if table.name != "simulators"]
    texts += [text for plot in shown.plots for text, _ in labels_of(plot.draw())]
    assert [
        text for text in [*texts, *shown.findings] if re.search("‡|hardware allows", text)
    ] == []
    assert ("paper" in shown.findings[0], "X60" in shown.findings[1]) == (True, True)


def drawn(tmp_path, text):
    (tmp_path / "s.toml").write_text(f'format = 1\ntitle = "A"\n[axes]\nalgorithm = "uea2"\n{text}')
    (plot,) = chapter(measure_studies([plan_study(tmp_path / "s.toml")])[0]).plots
    return plot.draw()


@pytest.mark.parametrize(
    "view",
    [
        'x = "custom.per_step"',
        'kind = "bar"\nx = "custom.per_step"',
        'kind = "pareto"\nx = "cycles"',
    ],
)
def test_a_figure_has_the_marks_the_labels_and_the_size(tmp_path, view):
    axes = 'impl = "snow:slots"\nbytes = 64\nset.custom.per_step = [0, 1]\n'
    own = 'x_label = "across"\ny_label = "up"\nsize = [4, 3]'
    figure = drawn(tmp_path, f"{axes}[[plots]]\n{view}\n{own}")
    labels = [text.strip() for text, _ in labels_of(figure)]
    assert {"across", "up", "‡ faster than its hardware allows"} <= {*labels}
    assert (sum(text.endswith("‡") for text in labels), *figure.get_size_inches()) == (1, 4, 3)


def test_no_two_curves_look_alike(tmp_path):
    sweep = f"set.l1d.miss_cycles = {list(range(12))}\n"
    axes = f'impl = ["snow:slots", "snow-serial"]\nbytes = [16, 32]\n{sweep}'
    (panel,) = drawn(tmp_path, f'{axes}[[plots]]\nx = "bytes"').axes
    looks = {(each.get_color(), each.get_marker(), each.get_mfc()) for each in panel.lines}
    assert len(looks) == len(panel.lines) == 24


def test_each_implementation_has_its_own_colour(own):
    names = ["reference", "tables", "rvv", "zvk", "sdr", "snow", "stepwise", "xspeck", "x86"]
    assert len({style_of(name)[0] for name in names}) == len(names)
    assert style_of("snow-c") == style_of("snow")
