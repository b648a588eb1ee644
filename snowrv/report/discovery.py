"""A search's answer: as text, and as a workspace with a report in it."""

from collections.abc import Iterator
from pathlib import Path

from matplotlib.figure import Figure
from tabulate import tabulate

from snowrv.build.generate.data_flow import diagram
from snowrv.discover import wording
from snowrv.discover.answer import Answer, Found
from snowrv.discover.search import Discovery, discover
from snowrv.discover.trials import Subject
from snowrv.errors import BadInputError
from snowrv.report.pages import embedded, render_page
from snowrv.report.style import Plot, tidy
from snowrv.support.folder import writing_in
from snowrv.support.numbers import three_figures

REPORT = "report.html"
_LEDGER = "discovered"
_HEADINGS = ("instruction", "saves", "of the cycles", "kGE", "stages", "latency", "runs")


def _headline(answer: Answer) -> str:
    if answer.reason:
        return f"Nothing was found for {answer.program} on {answer.core}. {answer.reason}"
    mark = "‡" if answer.optimistic else ""
    return (
        f"{answer.program} on {answer.core}: {three_figures(answer.speedup)}×{mark} in "
        f"{three_figures(answer.pipelined_kge)} kGE, from {answer.baseline_cycles:,} cycles to "
        f"{answer.cycles:,}; output as before"
    )


def _rows(answer: Answer) -> Iterator[list[str]]:
    for each in answer.instructions:
        share = each.cycles_saved / (answer.cycles + each.cycles_saved)
        figures = [f"{each.cycles_saved:,}", f"{share:.1%}", three_figures(each.pipelined_kge)]
        yield [each.mnemonic, *figures, str(each.stages), str(each.latency), f"{each.executed:,}"]


def _remarks(found: Found) -> str:
    return " ".join([wording.origins(found.lines), *wording.ratified(found.ratified)])


def answer_text(answer: Answer) -> str:
    parts = ["\n".join([_headline(answer), *(f"optimistic: {it}" for it in answer.optimistic)])]
    if rows := [*_rows(answer)]:
        alignment = ["left", *["right"] * (len(_HEADINGS) - 1)]
        parts.append(tabulate(rows, _HEADINGS, "plain", disable_numparse=True, colalign=alignment))
        parts.append("\n".join(f"{it.mnemonic}: {_remarks(it)}" for it in answer.instructions))
    return "\n\n".join([*parts, "\n  ".join(["What limits it now", *answer.limits])])


def _front(answer: Answer) -> Plot:
    points = [(each.pipelined_kge, each.speedup) for each in answer.front]

    def draw() -> Figure:
        figure = Figure(figsize=(6, 3.4), layout="constrained")
        axes = figure.subplots()
        axes.step(*zip(*points, strict=True), where="post", marker="o", color="#0072B2")
        axes.axvline(answer.budget_kge, linestyle=":", color="#555555", label="the budget")
        axes.set(xlabel="area, with registers (kGE)", ylabel="speed-up")
        axes.legend(frameon=False, loc="lower center")
        tidy(axes, "y")
        return figure

    return Plot("front", "Speed-up against area", [], repr([points, answer.budget_kge]), draw)


def _data_flow(found: Found) -> str:
    kind = "each element" if found.is_vector else "register"
    sources = {name: "immediate" if "imm" in name else kind for name in found.operands}
    return embedded(
        diagram(sources, found.flow, ["vd" if found.is_vector else "rd", kind]).encode()
    )


def _page(answer: Answer) -> str:
    return render_page(
        "discovery.html",
        answer=answer,
        headline=_headline(answer),
        headings=_HEADINGS,
        rows=[*_rows(answer)],
        front=embedded(_front(answer).files()["front.svg"]),
        instructions=[(each, _remarks(each), _data_flow(each)) for each in answer.instructions],
    )


def _require_free(out: Path) -> None:
    """An instruction or a unit of the user's would change what the answer's workspace measures."""
    with writing_in(out, _LEDGER) as folder:
        patterns = ("snowrv.toml", "isa-spec/**/*", "rtl/**/*")
        for file in (each for pattern in patterns for each in folder.others_among(pattern)):
            raise BadInputError(f"{file} is yours, or you have edited it; give another --out")


def _write(found: Discovery, out: Path) -> None:
    files = found.files | {REPORT: _page(found.answer)}
    files["discovery.json"] = found.answer.model_dump_json(indent=1) + "\n"
    with writing_in(out, _LEDGER) as folder:
        for name, text in files.items():
            folder.write(name, text)
        folder.remove_earlier()


def run_discovery(subject: Subject, budget: float, out: Path) -> Answer:
    _require_free(out)
    _write(found := discover(subject, budget), out)
    return found.answer
