"""A unit as cells and the nets between them."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any, NamedTuple, Self

ZERO, ONE, CLOCK = 0, 1, -1  # the nets that no cell and no operand drives


class Cell(NamedTuple):
    kind: str
    inputs: dict[str, int]  # the net on each pin
    output_pin: str
    output: int
    rank: int | None = None  # a flip-flop's: the stage that it starts


def _net(bit: int | str) -> int:
    """Yosys numbers its nets from 2, and spells its constants."""
    return bit if isinstance(bit, int) else int(bit == "1")


def _cell(described: Mapping[str, Any]) -> Cell:
    nets = {pin: _net(bits[0]) for pin, bits in described["connections"].items() if bits}
    output = next(pin for pin in nets if described["port_directions"][pin] == "output")
    inputs = {pin: net for pin, net in nets.items() if described["port_directions"][pin] == "input"}
    return Cell(described["type"], inputs, output, nets[output])


@dataclass(frozen=True)
class Netlist:
    inputs: dict[str, list[int]]  # each port's nets, from its lowest bit
    outputs: list[int]
    cells: list[Cell]  # each after those that drive it

    @classmethod
    def from_yosys(cls, module: Mapping[str, Any]) -> Self:
        ports = {name: [*map(_net, port["bits"])] for name, port in module["ports"].items()}
        inputs = {
            name: ports[name] for name in ports if module["ports"][name]["direction"] == "input"
        }
        outputs = [net for name, nets in ports.items() if name not in inputs for net in nets]
        drivers = {cell.output: cell for cell in map(_cell, module["cells"].values())}
        order = TopologicalSorter({net: cell.inputs.values() for net, cell in drivers.items()})
        return cls(
            inputs, outputs, [drivers[net] for net in order.static_order() if net in drivers]
        )

    @classmethod
    def load(cls, file: Path) -> Self:
        stored = json.loads(file.read_bytes())
        return cls(stored["inputs"], stored["outputs"], [Cell(*cell) for cell in stored["cells"]])

    def save(self, file: Path) -> None:
        file.write_text(json.dumps(vars(self)), "utf-8")

    @property
    def stages(self) -> int:
        """The last rank of registers takes the result, and starts no stage."""
        return max((cell.rank or 0 for cell in self.cells), default=0)

    @property
    def own_cells(self) -> list[Cell]:
        """All but that last rank, which stands for the core's own register."""
        stages = self.stages
        return [cell for cell in self.cells if cell.rank != stages]

    def _lines(self, name: str) -> Iterator[str]:
        names = {ZERO: "1'b0", ONE: "1'b1", CLOCK: "clock"}
        names |= {cell.output: f"n{cell.output}" for cell in self.cells}
        ports = {f"in_{port}": nets for port, nets in self.inputs.items()}
        names |= {
            net: f"{port}[{bit}]" for port, nets in ports.items() for bit, net in enumerate(nets)
        }
        clocks = ["clock"] if self.stages else []
        yield f"module {name} ({', '.join([*clocks, *ports, 'result'])});"
        yield from (f"  input {clock};" for clock in clocks)
        yield from (f"  input [{len(nets) - 1}:0] {port};" for port, nets in ports.items())
        yield f"  output [{len(self.outputs) - 1}:0] result;"
        yield from (f"  wire n{cell.output};" for cell in self.cells)
        for cell in self.cells:
            nets = cell.inputs | {cell.output_pin: cell.output}
            pins = ", ".join(f".{pin}({names.get(net, names[ZERO])})" for pin, net in nets.items())
            yield f"  {cell.kind} c{cell.output} ({pins});"
        for bit, net in enumerate(self.outputs):
            yield f"  assign result[{bit}] = {names.get(net, names[ZERO])};"
        yield "endmodule"

    def verilog(self, name: str = "unit") -> str:
        """A cell is named after the net that it drives."""
        return "\n".join([*self._lines(name), ""])
