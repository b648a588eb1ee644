"""Filling in a page's figures, and the output that it quotes."""

import pytest
from evidence import labs
from evidence.plots import shows
from evidence.prose import filled, unmarked

from snowrv.errors import BadInputError
from snowrv.report.claims import Measured
from snowrv.support import paths

pytestmark = pytest.mark.quick

FIGURES = {
    "s.gain": Measured(12.34),
    "s.area": Measured(4776),
    "s.old": Measured(0.5, stale=True),
    "s.design": Measured("a + b ×8"),
}


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("UEA2 gains 9.5×<!--s.gain-->.", "UEA2 gains 12×<!--s.gain-->."),
        ("| 5G | 1 Gbit/s<!--s.gain as 3--> |", "| 5G | 12.3 Gbit/s<!--s.gain as 3--> |"),
        ("(-3%<!--s.gain as +.0f-->)", "(+12%<!--s.gain as +.0f-->)"),
        ("in 2,1 gates<!--s.area-->", "in 4,776 gates<!--s.area-->"),
        ("0<!--2 * s.area / s.gain as 3-->", "774<!--2 * s.area / s.gain as 3-->"),
        ("`c ×2`<!--s.design-->", "`a + b ×8`<!--s.design-->"),
        ("1 ns<!--s.old-->", "1 ns (stale)<!--s.old-->"),
        ("1<!--s.gain * s.old-->", "1 (stale)<!--s.gain * s.old-->"),
        ("1× (stale)<!--s.gain-->", "12×<!--s.gain-->"),
        ("2.5×<!--fixed-->", "2.5×<!--fixed-->"),
        ("```\n1×<!--s.gain-->\n```", "```\n1×<!--s.gain-->\n```"),
    ],
)
def test_a_figure_is_filled_in_and_then_stays(before, after):
    assert filled(before, FIGURES) == filled(after, FIGURES) == after


def test_an_unknown_figure_is_refused():
    with pytest.raises(BadInputError, match=r"Did you mean 's\.gain'"):
        filled("1×<!--s.gian-->", FIGURES)


def test_a_figure_without_a_name_is_found():
    page = "It is 18×<!--s.gain--> as\nfast, at 33 Gbit/s.\n```\n5× in a listing\n```\n"
    (words,) = unmarked(page)
    assert words.endswith("at 33 Gbit/s")


def lab(quoted, rest=""):
    command = r"printf 'run_2 on x60\n1,250   cycles, 0.8 each\n7 cycles, 0.1 each\n'"
    return f"# Lab\n\n```console\n$ {command}\n{quoted}\n```\n{rest}"


def test_quoted_output_gets_todays_numbers(tmp_path):
    old, new = (
        "run_2 on x60\n999 cycles, ...\n..., 3 each",
        "run_2 on x60\n1,250 cycles, ...\n..., 0.1 each",
    )
    assert labs.current(lab(old), tmp_path) == labs.current(lab(new), tmp_path) == lab(new)


@pytest.mark.parametrize(
    ("quoted", "is_stale"), [("7 cycles, ...", False), ("8 cycles, ...", True), ("run_3 ...", True)]
)
def test_answers_are_stale_once_the_output_changes(quoted, is_stale, tmp_path):
    once = labs.current(lab(quoted, "\n[Answers](answers.md#lab-1)\n"), tmp_path)
    assert (labs.STALE in once, labs.current(once, tmp_path)) == (is_stale, once)


def test_a_picture_goes_by_its_data():
    one, other = ((paths.ROOT / f"plots/{name}.png").read_bytes() for name in ("area", "batch"))
    assert shows(one) == shows(one + b"more") != shows(other)
