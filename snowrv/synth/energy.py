"""The energy of a pipelined unit, from how often each of its nets changes.

A rank of registers is clocked only when an operation enters it. So each net sees the same sequence
of values however the operations are spaced, and an idle unit only leaks and clocks its valid bits.
"""

from collections import defaultdict
from collections.abc import Sequence

from snowrv.synth.conditions import ACTIVITY, CLOCK_MHZ
from snowrv.synth.folding import steps_and_results
from snowrv.synth.gates import Operation, simulate
from snowrv.synth.library import Library
from snowrv.synth.netlist import CLOCK, ONE, ZERO, Cell, Netlist
from snowrv.synth.units import Unit


def _pj_per_change(cells: Sequence[Cell], library: Library) -> dict[int, float]:
    """For each net: its load's charge, and what the cells at both ends take themselves."""
    types = library.cells.types
    loads, energies = defaultdict[int, float](float), defaultdict[int, float](float)
    for cell in cells:
        for name, net in cell.inputs.items():
            pin = types[cell.kind].pins[name]
            loads[net] += pin.capacitance_pf
            energies[net] += pin.energies_pj[0] + pin.capacitance_pf * library.cells.volts**2 / 2
    for cell in cells:
        pin = types[cell.kind].pins[cell.output_pin]
        energies[cell.output] += pin.internal_pj(loads[cell.output])
    return energies


def pj_per_operation(
    unit: Unit, netlist: Netlist, library: Library, operations: Sequence[Operation]
) -> float:
    """The mean, when they follow one another in that order."""
    if not unit.fold:
        return _pj_per_step(netlist, library, operations)
    steps, _ = steps_and_results(unit, netlist, library, operations)
    return unit.fold.cycles * _pj_per_step(netlist, library, steps)


def _pj_per_step(netlist: Netlist, library: Library, operations: Sequence[Operation]) -> float:
    energies = _pj_per_change(netlist.own_cells, library)
    signals, window = simulate(netlist, library, [{}, *operations], 0), (1 << len(operations)) - 1
    switching = sum(
        energies[net] * ((values ^ values >> 1) & window).bit_count()
        for net, values in signals.items()
    )
    return switching / len(operations) + 2 * energies[CLOCK]


def _leakage_uw(cells: Sequence[Cell], library: Library) -> float:
    return sum(library.cells.types[cell.kind].leakage_uw for cell in cells)


def power_uw(netlist: Netlist, library: Library) -> float:
    """Of the logic alone, if every net changes equally often. A pJ at 1 MHz is a microwatt."""
    energies = _pj_per_change(netlist.cells, library)
    switching = sum(energy for net, energy in energies.items() if net not in (ZERO, ONE))
    return switching * ACTIVITY * CLOCK_MHZ + _leakage_uw(netlist.cells, library)


def idle_pj_per_cycle(netlist: Netlist, library: Library, clock_ns: float) -> float:
    valid_bits = [library.flip_flop] * netlist.stages
    leakage_uw = _leakage_uw(netlist.own_cells, library)
    return leakage_uw * clock_ns / 1000 + 2 * _pj_per_change(valid_bits, library)[CLOCK]
