"""The simulators that --sim names."""

from snowrv.errors import choose
from snowrv.sim.gem5.simulator import Gem5Simulator
from snowrv.sim.protocol import Simulator
from snowrv.sim.rtl.simulator import RtlSimulator
from snowrv.sim.spike import SpikeSimulator

DEFAULT_SIMULATOR = "spike"  # it alone traces, and can shorten vl
WAVEFORM_SIMULATOR = "rtl"

SIMULATORS: dict[str, Simulator] = {
    DEFAULT_SIMULATOR: SpikeSimulator(),
    "gem5": Gem5Simulator(timed=True),
    "gem5-atomic": Gem5Simulator(timed=False),
    WAVEFORM_SIMULATOR: RtlSimulator(),
}


def simulator(name: str = DEFAULT_SIMULATOR) -> Simulator:
    return choose("simulator", name, SIMULATORS)
