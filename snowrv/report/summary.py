"""One record, for a person to read."""

from collections.abc import Iterator, Mapping

from snowrv.measure.record import Record
from snowrv.support.numbers import three_figures


def _shares(title: str, counts: Mapping[str, int]) -> Iterator[str]:
    total, width = sum(counts.values()), max(map(len, counts))
    yield f"\n{title}"
    for name, count in counts.items():
        if count:
            yield f"  {name:<{width}}  {count:>{len(f'{total:,}')},}  {count / total:6.1%}"


def summarise(record: Record) -> str:
    streams = f"{record.streams} streams of " if record.streams > 1 else ""
    conditions = [
        "warm" if record.warm else "cold",
        "in place" if record.in_place else "out of place",
        f"built by {record.compiler}",
    ]
    rates = [f"{record.cycles:,} cycles", f"{record.instructions:,} instructions"]
    if record.cycles_per_byte is not None:
        rates += [f"{three_figures(record.cycles_per_byte)} cycles/byte"]
        rates += [f"{three_figures(record.mbit_per_s)} Mbit/s"]
    stalls = {f"stalled: {cause}": cycles for cause, cycles in record.stalls.items()}
    simulator = f" in {record.timed_by}" if record.timed_by else ""
    lines = [
        f"{record.algorithm}/{record.impl} on {record.core}{simulator}, "
        f"{streams}{record.bytes:,} bytes, "
        f"{', '.join(conditions)}; output checked",
        ", ".join(rates),
        *(f"not as stated: {gap}" for gap in record.unexpressed),
        *_shares("Cycles by cause", {"issuing": record.issue_cycles} | stalls),
        *_shares(
            "Cycles by function", {name: cost.cycles for name, cost in record.functions.items()}
        ),
        *_shares("Instructions by class", record.mix),
    ]
    return "\n".join(lines)
