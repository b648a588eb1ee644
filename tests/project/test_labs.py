"""The labs, run from their text in a folder outside the checkout."""

import os
import re

import pytest
from evidence.labs import BLOCK
from pages import follow

from snowrv.spec.silicon import recorded_kernels
from snowrv.support import paths

LABS = sorted((paths.ROOT / "docs/labs").glob("[0-9]*.md"))
# Lab 3's instruction needs its own LLVM and its own gem5.
TOOLS = {"gem5": "SNOWRV_GEM5", "own-llvm": "SNOWRV_LAB_LLVM", "own-gem5": "SNOWRV_LAB_GEM5"}


def marks(lab, language):
    return [mark for kind, mark, _ in BLOCK.findall(lab.read_text("utf-8")) if kind == language]


@pytest.mark.parametrize(
    ("lab", "tool"),
    [(lab, tool) for lab in LABS for tool in dict.fromkeys(marks(lab, "console"))],
    ids=lambda value: getattr(value, "stem", value or "plain"),
)
def test_a_lab_prints_what_it_says(lab, tool, tmp_path, monkeypatch):
    if tool and not os.environ.get(TOOLS[tool]):
        pytest.skip(f"the steps of {lab.name} that are marked {tool} need {TOOLS[tool]}")
    if tool == "own-gem5":
        monkeypatch.setenv("SNOWRV_GEM5", os.environ[TOOLS[tool]])
    assert follow(lab, tmp_path, [tool]) >= 4


@pytest.mark.parametrize("lab", LABS, ids=lambda lab: lab.stem)
def test_a_lab_ends_with_a_link_to_its_answers(lab):
    """Publishing goes by that link to mark the lab as stale."""
    number = lab.name.partition("-")[0]
    assert lab.read_text("utf-8").endswith(f"\n[Answers](answers.md#lab-{number})\n")


def test_a_lab_that_says_otherwise_fails(tmp_path):
    (tmp_path / "lab.md").write_text("```console\n$ echo 1 cycle\n1 byte\n```\n")
    with pytest.raises(AssertionError, match="1 cycle"):
        follow(tmp_path / "lab.md", tmp_path)


def test_the_third_labs_instruction_is_short():
    blocks = BLOCK.findall(LABS[2].read_text("utf-8"))
    own = [text for _, mark, text in blocks if mark.startswith(("file=isa-spec", "file=rtl"))]
    assert (len(own), sum(text.count("\n") for text in own) + 1 < 15) == (2, True)


@pytest.mark.parametrize(("page", "commands"), [("studies", 5), ("cores", 1), ("programs", 1)])
def test_a_page_prints_what_it_says(page, commands, tmp_path):
    assert follow(paths.ROOT / f"docs/{page}.md", tmp_path) == commands


@pytest.mark.parametrize(
    "page",
    [*sorted(paths.ROOT.glob("*.md")), *sorted((paths.ROOT / "docs").rglob("*.md"))],
    ids=lambda page: page.name,
)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(
        r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")
    ):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.MULTILINE)
            assert anchor in [
                re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings
            ]


def test_the_last_lab_quotes_the_chips_recorded_figures():
    recorded = {
        each.case: each.measured
        for each in recorded_kernels().chips["x60"].fitted
        if each.name == "memset"
    }
    rows = re.findall(r"(?m)^\| `fill_.* \| (\d+) \| ([\d.]+) \|$", LABS[6].read_text("utf-8"))
    for case, (size, cycles) in zip(("m1", "m2", "m4", "tail_m1"), rows, strict=True):
        assert f"{int(size) * recorded[f'rvv_{case}, aligned']:.1f}" == cycles
