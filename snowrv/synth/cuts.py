"""Gives each cell of a combinational unit a pipeline stage, so that few nets need registers.

Cells first go to the earliest stage that has time for them. Each boundary then moves to the fewest
nets that its two stages have time for, which is a minimum cut of their graph.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import numpy as np

from snowrv.synth.flow import Delays
from snowrv.synth.netlist import ONE, Netlist

Stages = dict[int, int]  # by the net that each cell drives

_BEFORE, _AFTER = 0, 1  # the graph's source and sink
_UNCUTTABLE = 1 << 30
_SWEEPS = 2


def _after_cut(edges: Sequence[tuple[int, int, int]], nodes: int) -> set[int]:
    """The nodes on the sink's side of the minimum cut that lies nearest to it."""
    from scipy.sparse import csgraph, csr_array  # slow to load, and one stage needs no cut

    tails, heads, capacities = np.array(list(set(edges)), dtype=np.int32).T
    graph = csr_array((capacities, (tails, heads)), shape=(nodes, nodes))
    spare = graph - csgraph.maximum_flow(graph, _BEFORE, _AFTER).flow
    return set(csgraph.breadth_first_order((spare > 0).T, _AFTER)[0].tolist())


class Cutter:
    def __init__(self, netlist: Netlist, delays: Delays) -> None:
        self._outputs = set(netlist.outputs)
        self._sources = {
            cell.output: [
                (net, delays[cell.output].get(pin, 0))
                for pin, net in cell.inputs.items()
                if net > ONE
            ]
            for cell in netlist.cells
        }
        self._sinks: dict[int, list[tuple[int, float]]] = defaultdict(list)
        for cell, sources in self._sources.items():
            for net, delay in sources:
                self._sinks[net].append((cell, delay))
        self.longest_path = max(self._times(self._sources).values(), default=0)

    def _times(self, cells: Iterable[int]) -> dict[int, float]:
        """The longest path up to each cell's output, from outside those cells."""
        times: dict[int, float] = {}
        for cell in cells:
            times[cell] = max(
                (times.get(net, 0) + delay for net, delay in self._sources[cell]), default=0
            )
        return times

    def earliest(self, budget: float) -> Stages:
        """`budget` is the delay that a stage may have."""
        ready: dict[int, tuple[int, float]] = {}  # each net's stage, and the time within that
        for cell, sources in self._sources.items():
            arrivals = [(*ready.get(net, (0, 0)), delay) for net, delay in sources]
            stage, time = max(
                ((stage, time + delay) for stage, time, delay in arrivals), default=(0, 0)
            )
            whole = max((delay for _, delay in sources), default=0)
            ready[cell] = (stage, time) if time <= budget else (stage + 1, whole)
        return {cell: stage for cell, (stage, _) in ready.items()}

    def tightest_budget(self, count: int) -> float:
        """With which `count` stages will do."""
        low, high = self.longest_path / count, 1.001 * self.longest_path
        while count > 1 and high > 1.005 * low:
            middle = min((low + high) / 2, 1.15 * low)
            fits = max(self.earliest(middle).values()) < count
            low, high = (low, middle) if fits else (middle, high)
        return high

    def _nodes(self, cells: list[int], budget: float) -> dict[int, int]:
        """For each cell of two stages, the side that its timing forces it to, or its own node."""
        arrival, remaining = self._times(cells), dict[int, float]()
        for cell in reversed(cells):
            later = (
                remaining[sink] + delay for sink, delay in self._sinks[cell] if sink in remaining
            )
            remaining[cell] = max(later, default=0)

        def node(cell: int, own: int) -> int:
            itself = max((delay for _, delay in self._sources[cell]), default=0)
            if arrival[cell] > budget:
                return _AFTER
            return _BEFORE if itself + remaining[cell] > budget else own

        return {cell: node(cell, own) for own, cell in enumerate(cells, start=2)}

    def _move_boundary(self, stages: Stages, first: int, budget: float) -> None:
        cells = [cell for cell, stage in stages.items() if stage - first in (0, 1)]
        nodes, count, edges = self._nodes(cells, budget), len(cells) + 2, [(_AFTER, _BEFORE, 1)]
        for net in {*cells, *(net for cell in cells for net, _ in self._sources[cell])}:
            driver = nodes.get(net, _BEFORE)
            readers = {
                nodes.get(sink, _AFTER) for sink, _ in self._sinks[net] if stages[sink] >= first
            }
            readers = (readers | {_AFTER} if net in self._outputs else readers) - {_BEFORE}
            if readers and driver != _AFTER:
                # One register serves all of a net's readers.
                edges.append((driver, count, 1))
                edges += [(count, reader, _UNCUTTABLE) for reader in readers]
                count += 1
            # No reader may precede its driver.
            edges += [(reader, driver, _UNCUTTABLE) for reader in readers - {_AFTER}]
        after = _after_cut(edges, count)
        stages.update({cell: first + (nodes[cell] in after) for cell in cells})

    def cut(self, count: int, tightest: float, budget: float) -> Stages:
        stages = self.earliest(tightest)
        for _ in range(_SWEEPS if count > 2 else 1):
            for first in reversed(range(count - 1)):
                self._move_boundary(stages, first, budget)
        return stages
