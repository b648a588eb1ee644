"""A search's best design in words, and its front as a table and a plot."""

from typing import TYPE_CHECKING, Any

import pandas as pd

from snowrv.measure.record import Record
from snowrv.report.claims import Measured
from snowrv.report.style import FOREIGN, Plot, add_legend, plain_numbers, tidy
from snowrv.report.table import Table
from snowrv.study.format import Budget
from snowrv.study.quantities import quantities
from snowrv.study.search import Candidate, Search
from snowrv.study.selection import MARKS, stale_notes
from snowrv.support.numbers import three_figures
from snowrv.synth.results import recorded_synthesis

if TYPE_CHECKING:
    from matplotlib.figure import Figure

_METHOD = (
    "Areas are of pipelined units, and latencies follow from their stages. A number after a family "
    "is the copies of its units. Each design runs its fastest kernel, and is ranked by its slowest "
    "work."
)
_WIDTHS = (
    "A wider design pays a flip-flop for each further bit of its vector registers, but nothing for "
    "its wider arithmetic, so its area is a lower bound."
)


def hardware_of(candidate: Candidate) -> str:
    design = candidate.design
    families = (name if copies == 1 else f"{name} ×{copies}" for name, copies in design.copies)
    parts = [" + ".join(families) or "no added units"]
    if design.in_field:
        parts.append("field S-boxes")
    if design.engines:
        parts.append(f"{design.engines} folded engine{'s' if design.engines > 1 else ''}")
    if design.width:
        parts.append(f"{design.width}-bit vectors")
    is_optimistic = any(record.optimistic for record in candidate.records.values())
    return ", ".join(parts) + (MARKS["optimistic"] if is_optimistic else "")


def _kernel(record: Record) -> str:
    return ":".join(filter(None, [record.impl, record.kernel]))


def _limits(budget: Budget) -> str:
    sides = {"at most": budget.at_most, "at least": budget.at_least}
    limits = (
        f"{side} {value:,g} {quantities()[name].heading}"
        for side, values in sides.items()
        for name, value in values.items()
    )
    return " and ".join(limits) or "no limit"


def _described(candidate: Candidate) -> str:
    rates = (
        f"{three_figures(record.mbit_per_s / 1000)} Gbit/s on {work}, with {_kernel(record)}"
        for work, record in candidate.records.items()
    )
    area = three_figures(candidate.kge)
    return f"{hardware_of(candidate)}. For {area} kGE it gives {'; and '.join(rates)}."


def verdict(search: Search) -> str:
    count, limits = f"{len(search.candidates):,} designs", _limits(search.budget)
    if best := search.best:
        merit = "fastest" if search.budget.seeks_speed else "smallest"
        return f"Of {count}, the {merit} with {limits} is: {_described(best)}"
    if not search.candidates:
        return "No design can do all of the work; add a software implementation, or more families."
    return f"None of {count} has {limits}. The fastest is: {_described(search.front[-1])}"


def budget_figures(search: Search) -> dict[str, Measured]:
    values: dict[str, float | str] = {}
    if best := search.best:
        values = {"design": hardware_of(best), "kge": best.kge, "gbit_per_s": best.gbit_per_s}
    if search.candidates:
        values["fastest"] = search.front[-1].gbit_per_s
    is_stale = bool(recorded_synthesis().stale())
    return {name: Measured(value, is_stale) for name, value in values.items()}


def _row(candidate: Candidate, search: Search, marks: dict[str, list[Candidate]]) -> dict[str, Any]:
    row = {"design": hardware_of(candidate), **candidate.areas, "gbit_per_s": candidate.gbit_per_s}
    row["meets_budget"] = candidate.meets(search.budget)
    row |= {name: any(candidate is each for each in marked) for name, marked in marks.items()}
    for work, record in candidate.records.items():
        row |= {f"{work}: kernel": _kernel(record), f"{work}: cycles": record.cycles}
        row[f"{work}: core_sha256"] = record.provenance.core_sha256
    return row


def _notes(search: Search) -> list[str]:
    notes = [_METHOD, *stale_notes(recorded_synthesis().why_stale)]
    if len(search.budget.widths or ()) > 1:
        notes.append(_WIDTHS)
    if assumed := sorted({name for record in search.records for name in record.assumed}):
        notes.append(f"They are what-ifs: the core does not have {', '.join(assumed)}.")
    if short := sorted({each for record in search.records for each in record.optimistic}):
        notes.append(f"{MARKS['optimistic']} It is faster than its hardware allows: {short[0]}.")
    return notes


def front_table(search: Search) -> Table:
    """Its CSV has every design."""
    best = [*filter(None, [search.best])]
    front = search.front
    shown = [each for each in search.candidates if any(each is other for other in [*front, *best])]
    rows = [
        [
            hardware_of(each) + (" (best)" if each in best else ""),
            three_figures(each.kge),
            *map(three_figures, each.values("gbit_per_s")),
        ]
        for each in shown
    ]
    columns = {"": ["kGE"], "Gbit/s": list(shown[0].records)}
    data = pd.DataFrame(
        _row(each, search, {"best": best, "on_front": front}) for each in search.candidates
    )
    title = "The designs that are faster than every smaller one"
    return Table("designs", title, ("", "design"), columns, {"": rows}, _notes(search), data)


def _draw(search: Search, title: str) -> "Figure":
    from matplotlib.figure import Figure

    figure = Figure((7.5, 4.6), layout="constrained")
    figure.suptitle(title, fontsize=11, wrap=True)
    axes, legend, budget = figure.add_subplot(), {}, search.budget
    front = {"drawstyle": "steps-post", "marker": "o", "ms": 4, "c": "#0072B2"}
    best = {"ls": "", "marker": "*", "ms": 15, "c": "#D55E00"}
    groups: dict[str, tuple[list[Candidate], dict[str, Any]]] = {
        "a design": (search.candidates, {"ls": "", "marker": ".", "ms": 4, "c": "#999999"}),
        "the front": (search.front, front),
        "the best": ([search.best] if search.best else [], best),
    }
    for name, (members, pen) in groups.items():
        if members:
            points = [each.kge for each in members], [each.gbit_per_s for each in members]
            (legend[name],) = axes.plot(*points, **pen)
    for name, value in [*budget.at_most.items(), *budget.at_least.items()]:
        lines = {
            "pipelined_kge": (axes.axvline, 1),
            "gbit_per_s": (axes.axhline, 1),
            "mbit_per_s": (axes.axhline, 1000),
        }
        if name in lines:
            draw, scale = lines[name]
            legend["the budget"] = draw(value / scale, c=FOREIGN[0], ls="--", lw=0.8)
    axes.set(xlabel=quantities()["pipelined_kge"].in_full, ylabel="Gbit/s on the slowest work")
    axes.set_ylim(bottom=0)
    plain_numbers(axes.xaxis)
    tidy(axes, "y")
    add_legend(figure, legend)
    return figure


def front_plot(search: Search, title: str) -> Plot:
    drawn = [search.budget, [(each.kge, each.gbit_per_s) for each in search.candidates]]
    return Plot("front", title, _notes(search), repr(drawn), lambda: _draw(search, title))
