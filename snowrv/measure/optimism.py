"""The ways in which a run was faster than the hardware of its added instructions allows."""

from collections.abc import Iterator, Mapping, Sequence

from snowrv.sim.outcome import Demand, Site
from snowrv.spec.added import has_own_latency, needed_latency, priced, sharing_write_port
from snowrv.spec.core import CoreSettings
from snowrv.spec.datapaths import state_stages
from snowrv.spec.isa.model import Isa


def _least_latency(core: CoreSettings, mnemonic: str, stages: int) -> int:
    """A cycle to read the operands, unless they are an ordinary unit's, and one for each stage."""
    if not has_own_latency(mnemonic):
        return stages
    return min(needed_latency(core, stages), 1 + stages)  # a core's rule may be more cautious


def optimism(
    ran: Mapping[str, Sequence[Site]], core: CoreSettings, isa: Isa, has_write_ports: bool
) -> Iterator[str]:
    """`ran` has the sites of each mnemonic."""
    timings = core.class_timings(isa)
    loading = {each.mnemonic: core.lead_of(each) for each in isa.instructions if each.access}
    writers = (each for each in isa.instructions if each.writes_state)
    state_latencies = {each.mnemonic: core.custom.state_latency(each) for each in writers}
    for name in sorted(priced(core, isa).intersection(ran)):
        if not (unit := core.unit_for(name)):
            continue
        by_class = Demand(latency=timings[ran[name][0].instruction_class][1])
        demands = [site.demand or by_class for site in ran[name]]
        latency = min(demand.latency for demand in demands) - loading.get(name, 0)
        if unit.is_estimate:
            yield f"{name} has an estimated latency, since its unit could not be synthesised"
        elif latency < (needed := _least_latency(core, name, unit.stages)):
            yield f"{name} has a latency of {latency}, and its unit needs {needed}"
        if name in state_latencies and (
            state_latencies[name] < (needed := state_stages(unit, core.custom.host))
        ):
            yield f"{name} passes on its state sooner than the {needed} stages of its unit allow"
        if unit.is_folded and not all(site.demand for site in ran[name]):
            yield f"{name} does not wait for a free engine"
        if any(demand.outruns_datapath for demand in demands):
            yield f"{name} takes fewer cycles than its units need for its elements"
    has_write_ports &= core.vector_unit.shares_write_port is not False
    if not has_write_ports and sharing_write_port(core, isa).intersection(ran):
        yield "added instructions do not wait for their pipe's write port"
