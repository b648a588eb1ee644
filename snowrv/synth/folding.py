"""Closes the loop of a folded unit, whose Verilog is one step: from `state` to `next_state`.

An operation starts with one step that has `start` set, and takes the operands. Each later step
has the state alone. The last one gives the result, and may start the next operation.
"""

from collections.abc import Sequence
from dataclasses import replace

from snowrv.synth.gates import Operation, simulate, transposed
from snowrv.synth.library import Library
from snowrv.synth.netlist import Netlist
from snowrv.synth.units import Unit


def with_only_state_registers(netlist: Netlist) -> Netlist:
    """From one with a register on every input. The state's register holds the operands too."""
    operands = {net for port, nets in netlist.inputs.items() if port != "state" for net in nets}
    passed = {
        cell.output: net
        for cell in netlist.cells
        for net in cell.inputs.values()
        if cell.rank == 0 and net in operands
    }
    cells = [
        cell._replace(inputs={pin: passed.get(net, net) for pin, net in cell.inputs.items()})
        for cell in netlist.cells
        if cell.output not in passed
    ]
    return replace(netlist, cells=cells)


def _outputs(netlist: Netlist, library: Library, inputs: Sequence[Operation]) -> list[int]:
    signals = simulate(netlist, library, inputs, 0)
    return transposed([signals.get(net, 0) for net in netlist.outputs], len(inputs))


def steps_and_results(
    unit: Unit, netlist: Netlist, library: Library, operations: Sequence[Operation]
) -> tuple[list[Operation], list[int]]:
    """Its ports in each step while the operations follow one another, and what each gives."""
    assert unit.fold
    steps: list[list[Operation]] = []
    states = [0] * len(operations)
    for _ in range(2):  # the second time, each starts from the state that the one before it left
        steps = [
            [
                {**each, "start": 1, "state": left}
                for each, left in zip(operations, [0, *states], strict=False)
            ]
        ]
        for _ in range(unit.fold.cycles):
            states = [both >> unit.output for both in _outputs(netlist, library, steps[-1])]
            steps.append(
                [{**each, "state": state} for each, state in zip(operations, states, strict=True)]
            )
    results = [both % (1 << unit.output) for both in _outputs(netlist, library, steps.pop())]
    return [step for sequence in zip(*steps, strict=True) for step in sequence], results
