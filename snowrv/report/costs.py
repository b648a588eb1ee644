"""The tables of a synthesis run: every unit, a paper's units, latencies and S-boxes."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from statistics import geometric_mean

import pandas as pd

from snowrv.report.chapter import Chapter
from snowrv.report.claims import Measured
from snowrv.report.outline import outline
from snowrv.report.table import Table
from snowrv.spec.core_files import load_core
from snowrv.spec.datapaths import FIELD, GENERATED, Pipeline, recorded_cores, serving
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.papers import load_paper
from snowrv.study.selection import stale_notes
from snowrv.support.numbers import ABSENT, three_figures
from snowrv.synth.results import COMPARED, SECOND_OPINION, Synthesis, UnitCost, recorded_synthesis
from snowrv.synth.storage import state_costs
from snowrv.synth.units import STEP

_FIGURES = {"area_um2": "area (µm²)", "delay_ns": "delay (ns)", "power_uw": "power (µW)"}


def _conditions(run: Synthesis) -> str:
    return (
        f"Ours: {run.library}, mapped for least delay, and the logic alone unless pipelined. "
        "Power is at "
        f"{run.clock_mhz:g} MHz, with each net changing in {run.activity:.0%} of cycles."
    )


def _costs(unit: UnitCost) -> list[str]:
    return [f"{unit.area_um2:,.0f}", f"{unit.nand2:,}", f"{unit.delay_ns:.2f}", f"{unit.steps:.2f}"]


_PIPELINED = ["stages", "clock (ns)", "NAND2", "pJ"]


def _pipelined(unit: Pipeline) -> list[str]:
    if not unit.stages:
        return [ABSENT] * len(_PIPELINED)
    area, energy = f"{unit.pipelined_nand2:,}", three_figures(unit.pj_per_operation)
    return [str(unit.stages), f"{unit.clock_ns:.2f}", area, energy]


def _one_clock(run: Synthesis) -> str:
    return f"In {run.library}, each pipelined unit meets {run.clock_ns:.2f} ns, as {STEP} does."


_PIPELINE_NOTE = (
    "Each stage starts with registers. A folded unit has one rank of them, and takes no other "
    "operation until its last stage. pJ is for one operation, on random operands."
)


def units_table(run: Synthesis) -> Table:
    rows = [
        [unit.name, *_costs(unit), f"{unit.power_uw:,.0f}", *_pipelined(unit), unit.equivalence]
        for unit in run.units
    ]
    columns = {
        "area": ["µm²", "NAND2"],
        "delay": ["ns", "steps"],
        "power": ["µW"],
        "pipelined": _PIPELINED,
        "": ["Verilog"],
    }
    notes = [
        _conditions(run),
        f"A step is the delay of {STEP}. An instruction's unit is one element group.",
        f"{_one_clock(run)} {_PIPELINE_NOTE}",
        "Verilog is generated from its function, or written and then proved equal to that, or "
        "written and only sampled, since no proof ended in time.",
    ]
    data = pd.DataFrame(unit.model_dump(exclude={"serves", "in_cores"}) for unit in run.units)
    return Table("units", "What each unit costs", ("", "unit"), columns, {"": rows}, notes, data)


def hosted_table(run: Synthesis) -> Table:
    """The scalar units, at the clock of each real core."""
    found = [(core, unit.name, each) for unit in run.units for core, each in unit.in_cores.items()]
    sections: dict[str, list[list[str]]] = {}
    for core, name, each in found:
        sections.setdefault(core, []).append([name, *_pipelined(each), f"{each.share_of_core:.1%}"])
    notes = [
        f"In the same flow, {name} takes {core.nand2:,} NAND2 gates and {core.clock_ns:.2f} ns."
        for name, core in recorded_cores().items()
    ]
    data = pd.DataFrame({"core": core, "unit": name} | dict(each) for core, name, each in found)
    columns = {"pipelined": _PIPELINED, "": ["of the core"]}
    return Table(
        "in-cores", "Units in a real core", ("core", "unit"), columns, sections, notes, data
    )


def state_table(run: Synthesis) -> Table:
    """The state registers of its units' instructions, which those units' areas leave out."""
    served = {name for unit in run.units for name in unit.serves}
    customs = [each for each in load_isa().instructions if each.mnemonic in served]
    costs = state_costs(customs, load_core("inorder").settings)
    data = pd.DataFrame(each.model_dump(include={"name", "bits", "nand2"}) for each in costs)
    rows = [[str(row.name), f"{row.bits:,}", f"{row.nand2:,}"] for row in data.itertuples()]
    notes = ["These come on top of the units: flip-flops, and multiplexers for their writers."]
    columns = {"": ["bits", "NAND2"]}
    return Table("state", "State registers", ("", "register"), columns, {"": rows}, notes, data)


def _twins(run: Synthesis) -> list[tuple[UnitCost, UnitCost]]:
    """Each written unit that has its generated one beside it."""
    units = run.by_name
    return [(units[name], units[name + GENERATED]) for name in units if name + GENERATED in units]


def generated_table(run: Synthesis) -> Table:
    data = pd.DataFrame(
        {
            "instruction": written.name,
            "written_nand2": written.pipelined_nand2,
            "written_stages": written.stages,
            "generated_nand2": made.pipelined_nand2,
            "generated_stages": made.stages,
            "ratio": made.pipelined_nand2 / written.pipelined_nand2,
        }
        for written, made in _twins(run)
        if written.stages
    )
    rows = [
        [name, *(f"{figure:,}" for figure in figures), f"{ratio:.2f}×"]
        for name, *figures, ratio in data.itertuples(index=False)
    ]
    columns = {"written": ["NAND2", "stages"], "generated": ["NAND2", "stages"], "": ["area"]}
    title, notes = "Generated Verilog against written", ["Areas include the pipeline's registers."]
    return Table("generated", title, ("", "instruction"), columns, {"": rows}, notes, data)


def _libraries_table(runs: Sequence[Synthesis]) -> Table:
    names = [name for name in runs[0].by_name if all(name in run.by_name for run in runs)]
    rows = [
        [name, *(cell for run in runs for cell in _pipelined(run.by_name[name]))] for name in names
    ]
    of_area = {"registers", "nand2", "pipelined_nand2"}
    fields = {"name", "stages", "clock_ns", "pj_per_operation", *of_area}
    data = pd.DataFrame(
        {"library": run.library} | unit.model_dump(include=fields)
        for run in runs
        for unit in run.units
    )
    columns = {run.library: _PIPELINED for run in runs}
    notes = [*map(_one_clock, runs), _PIPELINE_NOTE, *stale_notes(*(run.why_stale for run in runs))]
    title = "Every pipelined unit, in two cell libraries"
    return Table("libraries", title, ("", "unit"), columns, {"": rows}, notes, data)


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
    frame = pd.DataFrame(data, columns=fields)
    return Table(words.name, words.title, ("figure", "unit"), columns, sections, notes, frame)


def latency_table(run: Synthesis) -> Table:
    """Each custom instruction, in the unit that times and prices it."""
    rule = load_core("inorder").settings.custom
    data = pd.DataFrame(
        {
            "instruction": custom.mnemonic,
            "unit": unit.name,
            "counted_steps": None if custom.spec.longest_path is None else custom.steps,
            "synthesised_steps": unit.steps,
            "stages": unit.stages,
            "latency": rule.by_rule(unit.stages or math.ceil(unit.steps)),
        }
        for custom in load_isa().instructions
        if (unit := serving(custom.mnemonic, run.units, 0, in_field=False))
    )
    rows = [
        [
            name if unit == name else f"{name} in {unit}",
            ABSENT if pd.isna(counted) else f"{counted:.0f}",
            f"{steps:.2f}",
            *map(str, rest),
        ]
        for name, unit, counted, steps, *rest in data.itertuples(index=False)
    ]
    notes = ["An instruction takes one cycle, and one for each stage of its unit."]
    columns = {"steps": ["counted", "synthesised"], "": ["stages", "latency on inorder"]}
    title = "Latencies from stages"
    return Table("latencies", title, ("", "instruction"), columns, {"": rows}, notes, data)


def _sbox_table(run: Synthesis) -> Table:
    units = run.by_name
    pairs = [(units[name], units[name + FIELD]) for name in units if name + FIELD in units]
    rows = [[a.name, *_costs(a)[1:], *_costs(b)[1:]] for a, b in pairs]
    columns = {kind: ["NAND2", "ns", "steps"] for kind in ("tables", "field logic")}
    notes = outline().synthesis.sbox_notes
    fields = {"name", "nand2", "delay_ns", "steps"}
    data = pd.DataFrame(unit.model_dump(include=fields) for pair in pairs for unit in pair)
    title = "S-boxes as tables and as field logic"
    return Table("sboxes", title, ("", "unit"), columns, {"": rows}, notes, data)


def _figures(run: Synthesis, prefix: str) -> dict[str, Measured]:
    stale = run.stale()
    return {f"{prefix}clock_ns": Measured(run.clock_ns, STEP in stale)} | {
        f"{prefix}{name}.{unit.name}": Measured(value, unit.name in stale)
        for unit in run.units
        for name, value in [*unit, ("kge", unit.pipelined_nand2 / 1000)]
        if isinstance(value, int | float)
    }


def _summary(run: Synthesis, compared: Synthesis) -> dict[str, Measured]:
    ratios = [made.pipelined_nand2 / written.pipelined_nand2 for written, made in _twins(compared)]
    figures: dict[str, float] = {**Counter(unit.equivalence for unit in run.units)}
    figures |= {"generated_mean": geometric_mean(ratios), "generated_worst": max(ratios)}
    for name, core in recorded_cores().items():
        figures |= {f"{name}.kge": core.nand2 / 1000, f"{name}.clock_ns": core.clock_ns}
    return {name: Measured(value, bool(run.stale())) for name, value in figures.items()}


def costs_chapter(run: Synthesis, recorded: bool) -> Chapter:
    origin = "These results are recorded ones; `snowrv synth` makes them afresh."
    second, stale = recorded_synthesis(SECOND_OPINION), stale_notes(run.why_stale)
    provenance = {
        "tools": run.tools,
        "cell library": [f"{run.library} {run.library_sha256[:12]}"],
        "equivalence": [f"every byte value and {run.random_cases:,} random cases, for each unit"],
    }
    tables = [_published_table(run), latency_table(run), _sbox_table(run), units_table(run)]
    compared = recorded_synthesis(COMPARED)
    tables += [hosted_table(run), generated_table(compared)]
    tables = [replace(table, notes=[*table.notes, *stale]) for table in tables]
    return Chapter(
        "synthesis",
        "What the instructions cost",
        notes=[origin] if recorded else [],
        findings=[],
        tables=[*tables, _libraries_table([run, second])],
        provenance=provenance,
        figures=_figures(run, "") | _figures(second, "second.") | _summary(run, compared),
    )
