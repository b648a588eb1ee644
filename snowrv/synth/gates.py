"""Simulates a netlist on many operations at once. A net is a number with a bit for each cycle."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from snowrv.synth.library import Library
from snowrv.synth.netlist import ONE, ZERO, Netlist

Operation = Mapping[str, int]  # the value on each port; one that it lacks is zero
Signals = dict[int, int]  # by net

_GATES: dict[str, Callable[..., int]] = {
    "$_NOT_": lambda ones, a: ones ^ a,
    "$_AND_": lambda _, a, b: a & b,
    "$_OR_": lambda _, a, b: a | b,
    "$_XOR_": lambda _, a, b: a ^ b,
}


def transposed(values: Sequence[int], width: int) -> list[int]:
    """For each of their `width` bits, a number that has it from each value in turn."""
    size, modulus = -(-width // 8), 1 << width
    content = b"".join((value % modulus).to_bytes(size, "little") for value in values)
    rows = np.frombuffer(content, np.uint8).reshape(len(values), size)
    bits = np.unpackbits(rows, axis=1, count=width, bitorder="little")
    packed = np.packbits(bits.T, axis=1, bitorder="little")
    return [int.from_bytes(row.tobytes(), "little") for row in packed]


def simulate(
    netlist: Netlist, library: Library, operations: Sequence[Operation], register_delay: int
) -> Signals:
    """One operation enters in each cycle. With no delay, each net shows just its own sequence."""
    ones, cells = (1 << len(operations)) - 1, library.cells
    signals = {ZERO: 0, ONE: ones}
    for port, nets in netlist.inputs.items():
        values = [operation.get(port, 0) for operation in operations]
        signals.update(zip(nets, transposed(values, len(nets)), strict=True))
    for cell in netlist.cells:
        if cell.rank is not None:
            signals[cell.output] = signals[cell.inputs[cells.data_pin]] << register_delay & ones
            continue
        function = cells.functions[cell.kind]
        inner = {ZERO: 0, ONE: ones}
        inner |= {net: signals.get(cell.inputs[pin], 0) for pin, (net,) in function.inputs.items()}
        for gate in function.cells:
            inner[gate.output] = _GATES[gate.kind](
                ones, *map(inner.__getitem__, gate.inputs.values())
            )
        signals[cell.output] = inner[function.outputs[0]]
    return signals


def back_to_back(netlist: Netlist, library: Library, operations: Sequence[Operation]) -> list[int]:
    """The results of a pipelined unit that gets an operation in every cycle."""
    latency = netlist.stages + 1
    signals = simulate(netlist, library, [*operations, *[dict[str, int]()] * latency], 1)
    return transposed([signals.get(net, 0) >> latency for net in netlist.outputs], len(operations))
