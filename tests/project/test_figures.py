"""`make check-figures` can fail."""

from figures import PLOTS, stale_plots
from prose_figures import stale_on_page

PAGE = "It is 18× as\nfast, at 33 Gbit/s.\n```\n5× in a listing\n```\n"


def test_a_page_whose_figures_are_all_current():
    assert list(stale_on_page(PAGE, ["is 18× as fast", "33 Gbit/s"])) == []


def test_a_figure_that_has_moved():
    assert list(stale_on_page(PAGE, ["is 13× as fast", "33 Gbit/s"])) == [
        'it should say "is 13× as fast"'
    ]


def test_a_figure_that_nothing_checks():
    (problem,) = stale_on_page(PAGE, ["is 18× as fast"])
    assert "33 Gbit/s" in problem


def test_a_plot_that_differs_is_missing_or_is_left_over():
    wanted = {path.name: path.read_bytes() for path in PLOTS.iterdir()}
    assert list(stale_plots(wanted)) == []
    wanted |= {"area.png": wanted["batch.png"], "area.md": wanted["area.md"] + b"1", "new.md": b""}
    del wanted["sizes.md"]
    named = [problem.split()[0] for problem in stale_plots(wanted)]
    assert named == ["plots/area.md", "plots/area.png", "plots/new.md", "plots/sizes.md"]
