"""The labs, run from their text in a folder outside the checkout."""

import os
import re

import pytest
from labs import blocks, follow

from snowrv.support import paths

LABS = sorted((paths.ROOT / "docs/labs").glob("[0-9]*.md"))
# A second LLVM, for lab 3's instruction, takes as long to build as the first.
TOOLS = {"own-llvm": "SNOWRV_LAB_LLVM", "gem5": "SNOWRV_GEM5"}


@pytest.mark.parametrize("lab", LABS, ids=lambda it: it.stem)
def test_a_lab_prints_what_it_says(lab, tmp_path, monkeypatch):
    tools = [tool for tool, variable in TOOLS.items() if os.environ.get(variable)]
    if lab.stem == "3-design" and (
        gem5 := os.environ.get("SNOWRV_LAB_GEM5")
    ):  # built with its instruction
        monkeypatch.setenv("SNOWRV_GEM5", gem5)
        tools.append("own-gem5")
    assert follow(lab, tmp_path, tools) >= 4


def test_a_lab_that_says_otherwise_fails(tmp_path):
    (tmp_path / "lab.md").write_text("```console\n$ echo 1 cycle\n2 ...\n```\n")
    with pytest.raises(AssertionError, match="1 cycle"):
        follow(tmp_path / "lab.md", tmp_path)


def test_the_third_labs_instruction_is_short():
    own = [
        text for _, mark, text in blocks(LABS[2]) if mark.startswith(("file=isa-spec", "file=rtl"))
    ]
    assert (len(own), sum(text.count("\n") for text in own) + 1 < 60) == (4, True)


@pytest.mark.parametrize(("page", "commands"), [("studies", 5), ("cores", 1), ("programs", 1)])
def test_a_page_prints_what_it_says(page, commands, tmp_path):
    assert follow(paths.ROOT / f"docs/{page}.md", tmp_path) == commands


@pytest.mark.parametrize(
    "page",
    [paths.ROOT / "README.md", *sorted((paths.ROOT / "docs").rglob("*.md"))],
    ids=lambda it: it.name,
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
                re.sub(r"[^\w -]", "", it.lower()).replace(" ", "-") for it in headings
            ]
