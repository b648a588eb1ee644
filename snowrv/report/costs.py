"""The tables of a synthesis run: every unit, a paper's units, latencies and S-boxes."""

import pandas as pd

from snowrv.report.chapter import Chapter
from snowrv.report.outline import outline
from snowrv.report.table import Table
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.papers import load_paper
from snowrv.support.numbers import three_figures
from snowrv.synth.results import Synthesis, UnitCost
from snowrv.synth.units import FIELD, STEP

_FIGURES = {"area_um2": "area (µm²)", "delay_ns": "delay (ns)", "power_uw": "power (µW)"}


def _conditions(run: Synthesis) -> str:
    return (
        f"Ours: {run.library}, combinational logic only, mapped for least delay. Power is at "
        f"{run.clock_mhz:g} MHz, with each net changing in {run.activity:.0%} of cycles."
    )


def _costs(unit: UnitCost) -> list[str]:
    return [f"{unit.area_um2:,.0f}", f"{unit.nand2:,}", f"{unit.delay_ns:.2f}", f"{unit.steps:.2f}"]


def units_table(run: Synthesis) -> Table:
    rows = [[unit.name, *_costs(unit), f"{unit.power_uw:,.0f}"] for unit in run.units]
    columns = {"area": ["µm²", "NAND2"], "delay": ["ns", "steps"], "power": ["µW"]}
    notes = [
        _conditions(run),
        f"A step is the delay of {STEP}. An instruction's unit is one element group.",
    ]
    data = pd.DataFrame(unit.model_dump(exclude={"serves"}) for unit in run.units)
    return Table("units", "What each unit costs", ("", "unit"), columns, {"": rows}, notes, data)


def _published_table(run: Synthesis) -> Table:
    words = outline().synthesis
    theirs, ours = load_paper(words.paper).units, run.by_name
    sections: dict[str, list[list[str]]] = {}
    data = []
    for figure, heading in _FIGURES.items():
        for name in theirs:
            pair = [getattr(side[name], figure) for side in (theirs, ours)]
            shares = [
                getattr(side[name], figure) / getattr(side[words.yardstick], figure)
                for side in (theirs, ours)
            ]
            cells = [f"{pair[0]:,g}", three_figures(pair[1]), *(f"{share:.3f}" for share in shares)]
            sections.setdefault(heading, []).append([ours[name].title, *cells])
            data.append([name, figure, *pair, *shares])
    notes = [words.caveat, _conditions(run), *words.notes]
    columns = {"as synthesised": ["paper", "ours"], "of its own MAC": ["paper", "ours"]}
    fields = ["unit", "figure", "paper", "ours", "paper_of_mac", "ours_of_mac"]
    return Table(
        words.name,
        words.title,
        ("figure", "unit"),
        columns,
        sections,
        notes,
        pd.DataFrame(data, columns=fields),
    )


def latency_table(run: Synthesis) -> Table:
    """Each instruction in each unit with table S-boxes that can run it."""
    rule, by_mnemonic = (
        load_core("inorder").settings.custom,
        {instruction.mnemonic: instruction for instruction in load_isa().instructions},
    )
    data = pd.DataFrame(
        {
            "instruction": name,
            "unit": unit.name,
            "counted_steps": by_mnemonic[name].steps,
            "synthesised_steps": unit.steps,
            "latency": rule.latency_of(by_mnemonic[name]),
            "latency_needed": rule.by_rule(unit.steps),
        }
        for unit in run.units
        for name in unit.serves
        if name in by_mnemonic and not unit.name.endswith(FIELD)
    )
    rows, kind = [], []
    for name, unit, counted, steps, latency, needed in data.itertuples(index=False):
        label = name if unit == name else f"{name} in {unit}"
        rows.append([label, str(counted), f"{steps:.2f}", str(latency), str(needed)])
        kind += [label] * (needed > latency)
    verdict = (
        f"The rule is too kind to {', '.join(kind)}." if kind else "The rule is too kind to none."
    )
    notes = ["An instruction needs one cycle, and one for each step or part of one.", verdict]
    columns = {"steps": ["counted", "synthesised"], "latency on inorder": ["given", "needed"]}
    title = "The latency rule against synthesised delay"
    return Table("latencies", title, ("", "instruction"), columns, {"": rows}, notes, data)


def _sbox_table(run: Synthesis) -> Table:
    pairs = [
        (unit, run.by_name[unit.name + FIELD])
        for unit in run.units
        if unit.name + FIELD in run.by_name
    ]
    rows = [[a.name, *_costs(a)[1:], *_costs(b)[1:]] for a, b in pairs]
    columns = {kind: ["NAND2", "ns", "steps"] for kind in ("tables", "field logic")}
    notes = outline().synthesis.sbox_notes
    fields = {"name", "nand2", "delay_ns", "steps"}
    data = pd.DataFrame(unit.model_dump(include=fields) for pair in pairs for unit in pair)
    title = "S-boxes as tables and as field logic"
    return Table("sboxes", title, ("", "unit"), columns, {"": rows}, notes, data)


def costs_chapter(run: Synthesis, recorded: bool) -> Chapter:
    origin = "These results are recorded ones; `snowrv synth` makes them afresh."
    notes = [origin] * recorded
    if stale := run.stale():
        notes.append(f"Stale: the Verilog or the flow of {', '.join(stale)} has changed since.")
    provenance = {
        "tools": run.tools,
        "cell library": [f"{run.library} {run.library_sha256[:12]}"],
        "equivalence": [f"every byte value and {run.random_cases:,} random cases, for each unit"],
    }
    tables = [_published_table(run), latency_table(run), _sbox_table(run), units_table(run)]
    return Chapter(
        "synthesis", "What the instructions cost", notes, [], tables, provenance=provenance
    )
