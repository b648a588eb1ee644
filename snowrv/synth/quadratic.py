"""Decides a miter of carry-less products, on which SAT solvers do not finish.

If each output is a polynomial of degree 2 or less over GF(2), its values on the inputs with at most
two bits set give all of its coefficients. So it is always 0 if it is 0 on those.
"""

from collections.abc import Callable, Iterator
from functools import reduce
from operator import and_, invert, or_, xor

from snowrv.synth.netlist import ONE, ZERO, Netlist

_AT_ONCE = 32  # first bits, each with every second one
_GATES: dict[str, Callable[..., int]] = {
    "$_NOT_": invert,
    "$_AND_": and_,
    "$_OR_": or_,
    "$_XOR_": xor,
    "$_XNOR_": lambda a, b: ~(a ^ b),
    "$_MUX_": lambda a, b, select: a & ~select | b & select,
}


def is_quadratic(netlist: Netlist) -> bool:
    degrees = {ZERO: 0, ONE: 0} | {net: 1 for nets in netlist.inputs.values() for net in nets}
    for cell in netlist.cells:
        if cell.kind not in _GATES:
            return False
        of = {pin: degrees[net] for pin, net in cell.inputs.items()}
        joined = sum if cell.kind in ("$_AND_", "$_OR_") else max
        degrees[cell.output] = of.pop("S", 0) + joined(of.values())
    return all(degrees[net] <= 2 for net in netlist.outputs)


def counterexamples(netlist: Netlist) -> Iterator[dict[str, int]]:
    """Values of the ports that set an output. A net is a number with a bit for each case."""
    bits = [(port, place) for port, nets in netlist.inputs.items() for place in range(len(nets))]
    count = len(bits) + 1  # the last choice is no bit at all
    for start in range(0, count, _AT_ONCE):
        rows = range(min(_AT_ONCE, count - start))
        in_each_row, signals = sum(1 << count * row for row in rows), {ZERO: 0, ONE: -1}
        for number, (port, place) in enumerate(bits):
            own_row = (1 << count) - 1 << count * (number - start) if number - start in rows else 0
            signals[netlist.inputs[port][place]] = in_each_row << number | own_row
        for cell in netlist.cells:
            levels = (signals[cell.inputs[pin]] for pin in sorted(cell.inputs))
            signals[cell.output] = _GATES[cell.kind](*levels)
        if wrong := reduce(or_, map(signals.__getitem__, netlist.outputs)) % (
            1 << count * len(rows)
        ):
            row, second = divmod(wrong.bit_length() - 1, count)
            operands = dict.fromkeys(netlist.inputs, 0)
            for port, place in (bits[each] for each in (start + row, second) if each < len(bits)):
                operands[port] |= 1 << place
            yield operands
