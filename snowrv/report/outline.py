"""The order and the words of the whole report, from experiments/report.toml."""

from functools import cache

from snowrv.support import paths
from snowrv.support.documents import Format1, Section, load


class SynthesisChapter(Section):
    paper: str  # whose units stand beside ours
    yardstick: str  # the unit that each side's figures are shares of
    name: str
    title: str
    caveat: str
    notes: list[str]
    sbox_notes: list[str]


class Explanation(Section):
    what: str
    chips: list[str]
    pattern: str  # that a miss's name and case start with
    why: str


class SiliconChapter(Section):
    title: str
    kernel_notes: list[str]
    latency_notes: list[str]
    misses: list[Explanation]


class Opening(Section):
    plot: str  # of the first chapter
    chapters: int  # the first so many have their findings here, and not at their own heads
    names: dict[str, dict[str, str]]  # what each means, under a heading


class Outline(Section):
    format: Format1
    title: str
    first: list[str]
    opening: Opening
    synthesis: SynthesisChapter
    silicon: SiliconChapter


@cache
def outline() -> Outline:
    return load(Outline, paths.REPORT, "TOML")
