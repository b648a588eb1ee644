"""Puts registers into a combinational unit until it meets a clock."""

import json
import math
from itertools import count
from pathlib import Path

from snowrv.errors import ToolError
from snowrv.spec.datapaths import recorded_cores
from snowrv.synth.cuts import Cutter, Stages
from snowrv.synth.flow import Built, Mapped, shortest_period_ns, synthesise
from snowrv.synth.folding import with_only_state_registers
from snowrv.synth.library import Library
from snowrv.synth.netlist import Cell, Netlist
from snowrv.synth.tools import remembered
from snowrv.synth.units import STEP, Unit, all_units

# Where a register falls changes the loads, so the cutter's delays are only an estimate. It gets
# each of these shares of a stage's spare time in turn.
_SHARES_OF_SLACK = (1, 0.5, 0)
_WORTH_TRYING = 1.05  # times a step, for one stage's estimate


def with_registers(netlist: Netlist, stages: Stages, total: int, library: Library) -> Netlist:
    """Each stage starts with a rank of registers, and one more takes the result."""
    operands = [net for nets in netlist.inputs.values() for net in nets]
    fresh, cells = count(1 + max([*operands, *stages])), list[Cell]()
    # Each net as it is in the stage that makes it, and then in each later one.
    copies = {net: [net] for net in [*operands, *stages]}

    def in_stage(net: int, stage: int) -> int:
        if net not in copies:
            return net
        made, chain = stages.get(net, -1), copies[net]
        while made + len(chain) <= stage:
            cells.append(library.register(chain[-1], next(fresh), made + len(chain)))
            chain.append(cells[-1].output)
        return chain[stage - made]

    for cell in netlist.cells:
        inputs = {pin: in_stage(net, stages[cell.output]) for pin, net in cell.inputs.items()}
        cells.append(cell._replace(inputs=inputs))
    return Netlist(netlist.inputs, [in_stage(net, total) for net in netlist.outputs], cells)


def _meeting(
    clock_ns: float, steps: float, mapped: Mapped, library: Library, scratch: Path
) -> tuple[Netlist, float]:
    """With the fewest stages, and the shortest period that it then allows."""
    netlist = mapped.netlist()
    cutter, least = Cutter(netlist, mapped.delays()), max(1, math.ceil(steps / _WORTH_TRYING))
    step = cutter.longest_path / steps if steps else 0
    for total in range(least, 2 * least + 3):
        tightest = cutter.tightest_budget(total)
        slack = max(0, step - tightest) if total > 1 else 0
        for budget in dict.fromkeys(tightest + share * slack for share in _SHARES_OF_SLACK):
            pipelined = with_registers(netlist, cutter.cut(total, tightest, budget), total, library)
            if (period_ns := shortest_period_ns(scratch, pipelined)) <= clock_ns:
                return pipelined, period_ns
    raise ToolError(f"{total} stages do not meet {clock_ns:.2f} ns; some gate has too many loads")


def _as_one_stage(mapped: Mapped, library: Library, scratch: Path) -> tuple[Netlist, float]:
    """A folded unit, and the period that its step needs. Its operands come from registers too."""
    netlist = mapped.netlist()
    timed = with_registers(netlist, {cell.output: 0 for cell in netlist.cells}, 1, library)
    return with_only_state_registers(timed), shortest_period_ns(scratch, timed)


def pipeline(unit: Unit, library: Library, host: str | None = None) -> Built:
    """The clock is that real core's, or else the one that the step's unit meets as one stage."""
    mapped, step = synthesise(unit, library), all_units()[STEP]
    is_step = unit.name == STEP
    clock_ns = math.inf if is_step else pipeline(step, library).figures["clock_ns"]
    logic_ns = synthesise(step, library).figures["delay_ns"]  # the time for a stage's logic
    if host:
        logic_ns += recorded_cores()[host].clock_ns - clock_ns
        clock_ns = recorded_cores()[host].clock_ns
    steps = mapped.figures["delay_ns"] / logic_ns

    def work(scratch: Path, folder: Path) -> None:
        if unit.fold:
            netlist, period_ns = _as_one_stage(mapped, library, scratch)
            step_cycles = math.ceil(period_ns / clock_ns)  # a slow step is given several
            stages = interval = unit.fold.cycles * step_cycles
            period_ns = round(period_ns / step_cycles, 4)
        else:
            netlist, period_ns = _meeting(clock_ns, steps, mapped, library, scratch)
            stages, interval = netlist.stages, 1
        # A flip-flop for each stage says whether that holds an operation, and gates its clock.
        cells = [*netlist.own_cells, *[library.flip_flop] * stages]
        figures = {
            "stages": stages,
            "interval": interval,
            "registers": sum(cell.kind == library.flip_flop.kind for cell in cells),
            "pipelined_um2": library.area_um2(cells),
            "clock_ns": period_ns,
        }
        netlist.save(folder / "netlist.json")
        (folder / "figures.json").write_text(json.dumps(figures), "utf-8")

    code = [Path(__file__).with_name(f"{name}.py") for name in ("pipelining", "cuts", "folding")]
    return Built(remembered([mapped.folder.name, f"{clock_ns} {steps}", *code], library.path, work))
