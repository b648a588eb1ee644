"""One record, for a person to read."""

from collections.abc import Iterator, Mapping, Sequence

from snowrv.measure.record import INLINE_ASSEMBLY_COST, Record, verdict
from snowrv.spec.silicon import error_of
from snowrv.support.numbers import three_figures
from snowrv.workloads.mixes import work_text


def _shares(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    total, width = sum(counts.values()), max(map(len, counts))
    yield f"\n{title}"
    for name, count in counts.items():
        if count:
            yield f"  {name:<{width}}  {count:>{len(f'{total:,}')},}  {count / total:6.1%}"


def _work(record: Record) -> str:
    simulator = f" in {record.timed_by}" if record.timed_by else ""
    if record.exit_code is not None:
        calls = f"{record.calls:,} calls, " * (record.calls != 1)
        return (
            f"{record.algorithm} on {record.core}{simulator}, {calls}exit code {record.exit_code}"
        )
    parts = [
        f"{record.algorithm}/{record.impl} on {record.core}{simulator}",
        work_text(record.streams, record.bytes, record.packet_mix),
        "warm" if record.warm else "cold",
        "in place" if record.in_place else "out of place",
        f"built by {record.compiler}",
    ]
    return ", ".join(parts)


def summarise(record: Record, warnings: Sequence[str] = ()) -> str:
    rates = [f"{record.cycles:,} cycles", f"{record.instructions:,} instructions"]
    if record.cycles_per_byte is not None:
        rates += [f"{three_figures(record.cycles_per_byte)} cycles/byte"]
        rates += [f"{three_figures(record.mbit_per_s)} Mbit/s"]
        rates += [f"{record.packets_per_s:,.0f} packets/s"] * (record.streams > 1)
    stalls = {f"stalled: {cause}": cycles for cause, cycles in record.stalls.items()}
    assumed = f"assumed: {', '.join(record.assumed)}, which {record.core} does not have"
    inline = f"{record.inline_vsetvli:,} extra vsetvli instructions ran: {INLINE_ASSEMBLY_COST}"
    lines = [
        *([record.stdout.removesuffix("\n"), ""] if record.stdout and record.calls else []),
        f"{_work(record)}; {verdict(record.verified)}",
        ", ".join(rates),
        *warnings,
        *[f"kernel: {record.impl}:{record.kernel}"] * bool(record.kernel),
        *[assumed] * bool(record.assumed),
        *[inline] * bool(record.inline_vsetvli),
        *["these figures include its printing"] * bool(record.stdout and not record.calls),
        *filter(None, [None if record.timed_by else error_of(record.core)]),
        *(f"not as stated: {gap}" for gap in record.unexpressed),
        *_shares("Cycles by cause", {"issuing": record.issue_cycles} | stalls),
        *_shares(
            "Cycles by function", {name: cost.cycles for name, cost in record.functions.items()}
        ),
        *_shares("Instructions by class", record.mix),
    ]
    return "\n".join(lines)
