"""One record, for a person to read."""

from collections.abc import Iterator, Mapping, Sequence
from textwrap import indent

from tabulate import tabulate

from snowrv.measure.chips import error_of
from snowrv.measure.record import INLINE_ASSEMBLY_COST, Record, verdict
from snowrv.support.files import path_from_here
from snowrv.support.numbers import three_figures
from snowrv.workloads.mixes import work_text


def _shares(title: str, counts: Mapping[str, int]) -> str:
    total = sum(counts.values())
    rows = [(name, count, count / total) for name, count in counts.items() if count]
    text = tabulate(rows, tablefmt="plain", intfmt=",", floatfmt=".1%", disable_numparse=[0])
    return f"\n{title}\n{indent(text, '  ')}"


def _work(record: Record) -> str:
    simulator = f" in {record.timed_by}" if record.timed_by else ""
    if record.exit_code is not None:
        calls = f"{record.calls:,} calls, " if record.calls != 1 else ""
        return (
            f"{record.algorithm} on {record.core}{simulator}, {calls}exit code {record.exit_code}"
        )
    size = None if record.calls_per_s else record.bytes
    parts = [
        f"{record.algorithm}/{record.impl} on {record.core}{simulator}",
        work_text(record.streams, size, record.packet_mix, record.size),
        "warm" if record.warm else "cold",
        "in place" if record.in_place else "out of place",
        f"built by {record.compiler}",
    ]
    return ", ".join(parts)


def _remarks(record: Record) -> Iterator[str]:
    if record.kernel:
        yield f"kernel: {record.impl}:{record.kernel}"
    if record.assumed:
        yield f"assumed: {', '.join(record.assumed)}, which {record.core} does not have"
    if record.inline_vsetvli:
        yield f"{record.inline_vsetvli:,} extra vsetvli instructions ran: {INLINE_ASSEMBLY_COST}"
    if record.stdout and not record.calls:
        yield "these figures include its printing"
    if not record.timed_by and (error := error_of(record.core)):
        yield error
    yield from (f"not as stated: {gap}" for gap in record.unexpressed)


def _selections(record: Record) -> Iterator[str]:
    """Each with how often it stands in the code for that line."""
    rows = [
        (f"{path_from_here(each.file)}:{each.line or '?'}", each.instruction, f"× {each.count}")
        for each in record.selected
    ]
    if rows:
        table = tabulate(rows, tablefmt="plain", disable_numparse=True)
        yield f"\nSelected, by source line\n{indent(table, '  ')}"
    elif record.select:
        yield f"\nNothing was selected: no code computes what {record.select} does."
    yield from (f"The compiler cannot select {why}." for why in record.unselectable)


def summarise(record: Record, warnings: Sequence[str] = ()) -> str:
    rates = [f"{record.cycles:,} cycles", f"{record.instructions:,} instructions"]
    if record.cycles_per_byte is not None:
        rates.append(f"{three_figures(record.cycles_per_byte)} cycles/byte")
        rates.append(f"{three_figures(record.mbit_per_s)} Mbit/s")
        if record.streams > 1:
            rates.append(f"{record.packets_per_s:,.0f} packets/s")
    if record.cycles_per_element:
        rates.append(f"{three_figures(record.cycles_per_element)} cycles/element")
    if record.calls_per_s:
        rates.append(f"{record.calls_per_s:,.0f} calls/s")
    busy = "committing" if record.stalls.get("latency") else "issuing"
    stalls = {f"stalled: {cause}": cycles for cause, cycles in record.stalls.items()}
    functions = {name: cost.cycles for name, cost in record.functions.items()}
    lines = [
        *([record.stdout.removesuffix("\n"), ""] if record.stdout and record.calls else []),
        f"{_work(record)}; {verdict(record.verified)}",
        ", ".join(rates),
        *warnings,
        *_remarks(record),
        *_selections(record),
        _shares("Cycles by cause", {busy: record.issue_cycles} | stalls),
        _shares("Cycles by function", functions),
        _shares("Instructions by class", record.mix),
    ]
    return "\n".join(lines)
