"""Every figure in the README and the docs, in its own words, with the value that the code gives.

A phrase here must be on its page, and each figure on a page must be in a phrase. The labs' tests
check the labs.
"""

import re
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass
from itertools import product
from random import Random
from statistics import fmean
from typing import Any

from silicon.tables import TARGETED

from snowrv import api
from snowrv.measure.timed_call import run_checked
from snowrv.report.budget import hardware_of
from snowrv.spec.core_files import load_core
from snowrv.spec.silicon import errors_by_kernel, recorded_kernels, recorded_tables
from snowrv.study.frame import Results
from snowrv.study.quantities import quantities
from snowrv.study.search import Search
from snowrv.support import paths
from snowrv.support.numbers import three_figures
from snowrv.synth.results import SECOND_OPINION, recorded_synthesis
from snowrv.workloads.calls import Placement
from snowrv.workloads.catalogue import find_kernel, titles

_FIGURE = re.compile(
    r"\b\d[\d,.]* ?(×(?! ?\d)|%|kGE|[GM]bit/s|ns\b|gates|pJ|times|steps|cycles a byte|AES rounds)"
    r"|\| \d+\.\d+ (?=\|)|\b(two|three|four|five|ten)( times|fold)"
)
_UNCHECKED = re.compile(
    r"```.*?```|## The tools' speed.*", re.DOTALL
)  # `make benchmark` times those
_WORDS = dict(enumerate(["zero", "one", "two", "three", "four", "five"]))
_MAIN = ("uea2", "uia2", "snowv", "snowv-gcm")


def _two(value: float) -> str:
    """Two significant figures."""
    return f"{value:.0f}" if value >= 9.95 else f"{value:.1f}"


def _word(value: float) -> str:
    return _WORDS.get(round(value), f"{value:.0f}")


def _row(*cells: str) -> str:
    return f"| {' | '.join(cells)} |"


@dataclass(frozen=True)
class _Figures:
    studies: Mapping[str, Results]

    def every(self, study: str, quantity: str, **where: Any) -> list[float]:
        rows = self.studies[study].shown
        for axis, value in where.items():
            rows = rows[rows[axis].isna() if value is None else rows[axis] == value]
        return list(rows[quantity].dropna())

    def one(self, study: str, quantity: str, algorithm: str, impl: str, **where: Any) -> float:
        (value,) = self.every(study, quantity, algorithm=algorithm, impl=impl, **where)
        return value

    def headline(self, quantity: str, algorithm: str, impl: str = "snow", **where: Any) -> float:
        work = {"core": "inorder", "bytes": 1500, "streams": 1} | where
        return self.one("headline", quantity, algorithm, impl, **work)

    def on_chip(self, quantity: str, algorithm: str, core: str, penalty: int = 0) -> float:
        where = {"core": core, "streams": 1, "what_if_penalty": penalty}
        return self.one("chips", quantity, algorithm, "snow", **where)

    def pdcp_rate(self, study: str, **where: Any) -> float:
        """Gbit/s on an IMIX, with our instructions."""
        return self.one(study, "gbit_per_s", "pdcp", "snow", bytes="imix", **where)

    def errors(self, study: str, **where: Any) -> list[float]:
        """The model's, in per cent of gem5's cycles."""
        return self.every(study, "change", series="Spike minor", **where)

    def kge(self, algorithm: str, impl: str) -> float:
        return self.one("area", "pipelined_kge", algorithm, impl, streams=1, series="table S-boxes")

    def scalar(self, quantity: str, algorithm: str, impl: str) -> float:
        return self.one("scalar", quantity, algorithm, impl, core="cv32e40x", bytes=1500)

    def search(self, study: str) -> Search:
        search = self.studies[f"budget-{study}"].search
        assert search
        return search


def _cost(algorithm: str, impl: str, **options: Any) -> float:
    return float(api.run(algorithm, impl, **options)["cycles_per_byte"].item())


def _batch_against_single_calls(sizes: list[int]) -> float:
    kernel = find_kernel("uea2", "snow:slots")
    core = load_core("inorder", ["l1d.miss_cycles=0", "l1i.miss_cycles=0"])
    cases = [kernel.workload.sample(Random(size), size) for size in sizes]
    calls = [kernel.workload.batch_call([case.arguments(Placement()) for case in cases])]
    calls += [call for case in cases for call in case.calls(Placement())]
    batch, *alone = run_checked(kernel, core, calls).report.calls
    return batch.totals.cycles / sum(report.totals.cycles for report in alone) - 1


def _readme(figures: _Figures) -> Iterator[str]:
    errors = errors_by_kernel(recorded_kernels().chips["x60"].held_out).values()
    yield f"{fmean(errors):.0%} from that chip on average, and {max(errors):.0%} at worst"
    for algorithm in _MAIN:
        cells = [
            _two(figures.on_chip(quantity, algorithm, core)) + "×" * ("speedup" in quantity)
            for core in ("x60", "inorder")
            for quantity in ("gbit_per_s", "speedup", "speedup_over_zvk")
        ]
        yield _row(titles()[algorithm], *cells)
    chip, ideal = (figures.pdcp_rate("traffic", core=core) for core in ("x60", "inorder"))
    yield f"`x60` reaches {chip:.1f} Gbit/s and `inorder` {ideal:.1f}."
    uea2, uia2 = (_two(figures.headline("speedup", name, "sdr", core="sdr")) for name in _MAIN[:2])
    yield f"give {uea2}× on UEA2 and {uia2}× on UIA2, where it reports 2.5× and 1.3×"
    aes = recorded_synthesis().by_name["aes_round"].pipelined_nand2 / 1000
    designs = [("uea2", "sdr"), ("uea2", "snow"), ("snowv", "snow")]
    paper, ours, snowv = (_two(figures.kge(*design) / aes) for design in designs)
    yield f"cost {paper} AES rounds, ours {ours}, and our SNOW-V ones {snowv}."
    speedup, kge = (figures.scalar(name, "uea2", "snow32") for name in ("speedup", "pipelined_kge"))
    yield f"five scalar instructions give {_two(speedup)}× on UEA2, for {_two(kge)} kGE"


def _findings(figures: _Figures) -> Iterator[str]:
    def cycles(algorithm: str, impl: str, size: int) -> float:
        return figures.headline("cycles", algorithm, impl, bytes=size)

    ideal, x60, x280 = (
        figures.pdcp_rate("traffic", core=core) for core in ("inorder", "x60", "x280")
    )
    minor = figures.pdcp_rate("validation-traffic", series="gem5 Minor")
    yield f"One ideal core {'reaches' if ideal >= 20 > max(x60, x280) else '?'} 5G's 20 Gbit/s"
    yield f"{ideal:.1f} Gbit/s with our instructions, gem5's MinorCPU {minor:.1f}, `x60` {x60:.1f}"
    yield f"and `x280` {x280:.1f}."
    far, blocked = (
        figures.pdcp_rate("working-set", core=core, streams=80) for core in ("x60", "inorder")
    )
    yield f"in the second, `x60` gives {far:.1f} Gbit/s"
    yield f"blocks on each miss, gives {blocked:.1f}."
    ratified = cycles("uia2", "sdr", 16384) / cycles("uia2", "zvk", 16384)
    yield f"is nearly {_word(ratified)} times as fast at 16 KB"
    vector = cycles("snowv", "tables", 1500) / cycles("snowv", "rvv", 1500)
    yield f"SNOW-V about {_word(vector)} times as fast as scalar"
    aes = _cost("aes256-ctr", "zvk", bytes=16384) * 16384
    yield f"AES beats SNOW-V {_word(cycles('snowv', 'zvk', 16384) / aes)}fold"
    yield f"make SNOW-V {_word(aes / cycles('snowv', 'snow', 16384))} times as fast as AES"
    warm = {name: _two(figures.headline("speedup", name)) for name in _MAIN}
    cold = {
        name: _two(figures.one("caches", "speedup", name, "snow", warm=False)) for name in _MAIN
    }
    yield f"from {warm['uea2']}× to {cold['uea2']}×,"
    yield f"SNOW-V's from {warm['snowv']}× to {cold['snowv']}×"
    ours, papers = (
        _two(figures.headline("speedup", "uea2", impl, core="ooo")) for impl in ("snow", "sdr")
    )
    yield f"falls from {warm['uea2']}× to {ours}× on gem5's O3CPU"
    yield f"The paper's sliding window keeps only {papers}×"


def _bounds(figures: _Figures) -> Iterator[str]:
    """Each has a bound, which is not a measurement."""
    rows = [
        ("snow", "uea2", 1500, 1, "0.306"),
        ("snow", "uea2", 1500, 16, "0.131"),
        ("snow", "uea2", 64, 1, "0.86"),
        ("snow", "uia2", 1500, 1, "0.062"),
        ("snow", "snowv", 16384, 1, "0.189"),
        ("snow", "snowv-gcm", 16384, 1, "0.221"),
        ("snow", "nea4", 16384, 1, "0.189"),
        ("zvk", "uia2", 16384, 1, "0.214"),
    ]
    for impl, algorithm, size, streams, bound in rows:
        work = {"bytes": size, "streams": streams}
        model, gem5 = (
            three_figures(
                figures.one("validation", "cycles_per_byte", algorithm, impl, series=series, **work)
            )
            for series in ("Spike inorder", "gem5 Minor")
        )
        amount = "16 KB" if size == 16384 else f"{streams} × " * (streams > 1) + f"{size:,} B"
        yield f"| `{impl}` {titles()[algorithm]}, {amount} | {model} | {gem5} | {bound} |"
    yield "cost less than 1.3 times as much"  # a test's bound
    yield "each of 1,024 steps"
    some, many = (_cost("uea2", "snow", streams=streams) for streams in (19, 32))
    yield f"19 streams take {some:.2f} cycles a byte, and 32 take {many:.2f}"
    imix = _batch_against_single_calls(([40] * 7 + [576] * 4 + [1500]) * 8)
    unlike = _batch_against_single_calls(Random(0).sample(range(1, 1500), 32))
    yield f"takes {-imix:.0%} fewer cycles, and one of 32 random lengths {-unlike:.0%} fewer"


def _results(figures: _Figures) -> Iterator[str]:
    def on_sdr(quantity: str, algorithm: str, impl: str) -> float:
        return figures.headline(quantity, algorithm, impl, core="sdr")

    yield from _findings(figures)
    yield from _bounds(figures)
    columns = ("cycles_per_byte", "code_bytes", "table_bytes", "pipelined_kge")
    for algorithm, impl in product(_MAIN[:2], ("tables", "zk", "snow32-bytes", "snow32")):
        cells = (quantities()[name].text(figures.scalar(name, algorithm, impl)) for name in columns)
        yield _row(titles()[algorithm], f"`{impl}`", *cells)
    fifteen, sixteen, seventeen = (_cost("uea2", "zvk", streams=count) for count in (15, 16, 17))
    yield f"takes {sixteen:.2f} cycles a byte on sixteen packets,"
    yield f"but {fifteen:.2f} on fifteen and {seventeen:.2f} on"
    faster = fmean(
        [
            on_sdr("mbit_per_s", "uea2", "tables") / 14.4,
            on_sdr("mbit_per_s", "uia2", "tables") / 19.1,
        ]
    )
    yield f"Our scalar software is about {_word(faster)} times as fast"
    uea2, uia2 = (
        _two(on_sdr("cycles", name, "tables") / on_sdr("cycles", name, "sdr")) for name in _MAIN[:2]
    )
    yield f"`sdr` gains {uea2}× on UEA2 and {uia2}× on UIA2"
    stepwise = figures.one("sdr-paper", "mbit_per_s", "uea2", "stepwise", series="all tables")
    yield f"{stepwise:.0f} Mbit/s on UEA2 against 14"
    yield "gains of 4.2× and 1.5×, and its abstract 18 Mbit/s for UIA2"  # the paper's
    yield "which gives 2.5×, 1.3× and 19.1 Mbit/s"


def _gem5(figures: _Figures) -> Iterator[str]:
    def spread(study: str, **where: Any) -> tuple[float, float]:
        errors = [abs(error) for error in figures.errors(study, **where)]
        return fmean(errors), max(errors)

    every, micro = figures.errors("validation"), figures.errors("validation", algorithm="micro")
    kernels = every[len(micro) :]
    yield f"runs {len(micro)} microbenchmarks and {len(kernels)} kernel calls"
    yield (
        f"**{fmean(map(abs, every)):.1f}% from gem5 on average**, {max(map(abs, kernels)):.1f}% at "
        f"worst on a kernel, and {max(map(abs, micro)):.1f}% at worst on a microbenchmark"
    )
    _, worst = spread("validation-widths")
    yield f"the worst error is {worst:.1f}%"
    yield "it is {:.1f}% on average and {:.1f}% at worst".format(*spread("validation-traffic"))
    blocking = {"l1d.prefetch_lines": None}
    yield "are {:.1f}% off on average and {:.1f}% at worst on `minor`".format(
        *spread("validation-cold", core="minor")
    )
    yield "they are {:.1f}% and {:.1f}%,".format(
        *spread("validation-cold", core="minor-memory", **blocking)
    )
    yield "the error is {:.0f}% on average and {:.0f}% at worst".format(
        *spread("validation-cold", **{"l1d.prefetch_lines": 2})
    )
    costs = {
        "micro-ops": "micro-ops hold up issue",
        "access": "an access ends its cycle",
        "commit": "commit in order",
        "miss": "a mispredicted branch takes 5 cycles",
        "vl": "`vl` is predicted",
        "taken": "taken branches",
    }
    for series, words in costs.items():
        changes = [abs(change) for change in figures.every("minor-costs", "change", series=series)]
        yield f"| {words} | {fmean(changes):.1f}% | {_two(max(changes))}% |"


def _silicon(figures: _Figures) -> Iterator[str]:
    """The first figure of each row of errors is a goal."""
    tables, kernels = recorded_tables().chips, recorded_kernels().chips.values()
    for table in ("VLMAX", "vl = 1"):
        yield _row("5%", *(f"{chip.mean_error(table, TARGETED):.1%}" for chip in tables.values()))
    errors = [errors_by_kernel(chip.held_out).values() for chip in kernels]
    yield _row("15%", *(f"{fmean(each):.0%}" for each in errors))
    yield _row("30%", *(f"{max(each):.0%}" for each in errors))
    yield _row(*(f"{max(abs(each.error) for each in chip.held_out):.0%}" for chip in kernels))
    yield f"unit-stride rows are {tables['x60'].mean_error('VLMAX', ['unit-stride']):.0%} off"
    yield f"permutes {tables['x280'].mean_error('vl = 1', ['permute']):.0%} at"
    (uea2, slow_uea2), (gcm, slow_gcm) = (
        [
            _two(api.run(name, "snow", core="x60", set=changed)["mbit_per_s"].item() / 1000)
            for changed in ({}, {"vector.latency.config": 4})
        ]
        for name in ("uea2", "snowv-gcm")
    )
    yield f"from {uea2} to {slow_uea2} Gbit/s, and SNOW-V-GCM from {gcm} to {slow_gcm}."
    for algorithm in _MAIN:
        ideal = f"{_two(figures.on_chip('speedup', algorithm, 'inorder'))}×"
        chips = (
            "{}× ({}×)".format(
                *(_two(figures.on_chip("speedup", algorithm, chip, penalty)) for penalty in (0, 2))
            )
            for chip in tables
        )
        yield _row(titles()[algorithm], ideal, *chips)


def _budgets(figures: _Figures) -> Iterator[str]:
    for name in ("modem", "phone", "base-station"):
        search = figures.search(name)
        best, budget = search.best, search.budget
        assert best
        limit = (
            f"{budget.at_most['pipelined_kge']:g} kGE"
            if budget.seeks_speed
            else f"{budget.at_least['gbit_per_s']:g} Gbit/s"
        )
        yield _row(limit, hardware_of(best), *map(three_figures, (best.kge, best.gbit_per_s)))
    fastest = search.front[-1].gbit_per_s * 1.5 / 2
    yield f"1.5 GHz {'no design' if fastest < 20 else '?'} is enough:"
    yield f"the fastest gives {fastest:.1f} Gbit/s"


def _energy(figures: _Figures) -> Iterator[str]:
    def energy(algorithm: str, impl: str) -> float:
        return figures.one("energy", "pj_per_byte", algorithm, impl)

    for algorithm in _MAIN:
        cells = (three_figures(energy(algorithm, impl)) for impl in ("zvk", "sdr", "snow"))
        yield _row(titles()[algorithm], *cells)
    yield f"`snow32` takes {energy('uea2', 'snow32'):.0f} pJ a byte"
    yield "4,776 gates at the smallest, and 12.7 pJ for 128 bits"  # theirs
    ours, kge = 16 * energy("snowv", "snow"), figures.kge("snowv", "snow")
    yield f"Ours take {kge:.0f} kGE, and {ours:,.0f} pJ for 128 bits"
    ratio = fmean(
        recorded_synthesis().by_name[name].pj_per_operation
        / recorded_synthesis(SECOND_OPINION).by_name[name].pj_per_operation
        for name in (f"snow.vsv{part}.vv" for part in ("fsm", "lfsr", "xor"))
    )
    yield f"at 1.2 V, the same units take {ratio:.0f} times less"


def _hardware(figures: _Figures) -> Iterator[str]:
    units = recorded_synthesis().by_name
    yield f"one AES round is {units['aes_round'].pipelined_nand2 / 1000:.0f}."
    yield from _budgets(figures)
    yield f"the {recorded_synthesis().clock_ns:.2f} ns that an AES round takes"
    apart = sum(units[f"snow.{name}.vv"].pipelined_nand2 for name in ("v3gfsm", "v3ginit", "v3gz"))
    yield f"which takes {units['v3g_shared'].pipelined_nand2 / apart:.0%} of the area"
    yield f"goes with a latency of {units['v3g_shared'].stages + 1}, and not 9"
    for algorithm, size in [("uea2", 1500), ("uia2", 1500), ("snowv", 1500), ("pdcp", "imix")]:
        changes = (
            figures.one("buildable", "change", algorithm, "snow", bytes=size, series=series)
            for series in ("latencies from stages", "and one write port")
        )
        work = "IMIX" if size == "imix" else f"{size:,} B"
        yield _row(f"{titles()[algorithm]}, {work}", *(f"{change:+.0f}%" for change in changes))
    yield from _energy(figures)
    for name in ("aes", "sq"):
        forms = (units[f"sbox_{name}{form}"] for form in ("", "-field"))
        yield f"| {name.upper()} | " + " | ".join(
            f"{unit.nand2:,} gates, {unit.delay_ns:.2f} ns" for unit in forms
        )


def _rtl(figures: _Figures) -> Iterator[str]:
    errors = figures.every("rtl", "change", series="model")
    yield f"On {len(errors)} calls of every scalar kernel"
    yield f"at most {max(map(abs, errors)):.2f}% from the RTL"


def _llvm(figures: _Figures) -> Iterator[str]:
    long = {"series": "intrinsics", "bytes": 16384}
    like = figures.every("intrinsics", "change", core="sdr", **long)
    like += figures.every("intrinsics", "change", core="inorder", impl="snow", **long)
    like += [
        figures.one("intrinsics", "change", name, "sdr", core="inorder", **long)
        for name in _MAIN[:2]
    ]
    yield f"come within {max(10, *like):.0f}% of the assembly at 16 KB"
    other = figures.one("intrinsics", "change", "snowv", "sdr", core="inorder", **long)
    yield f"is {other:.0f}% slower than `sdr:gathers`"
    short = figures.every("intrinsics", "change", series="intrinsics", impl="snow", bytes=1500)
    yield f"is up to {max(short):.0f}% slower at 1,500 bytes"
    inline = figures.every("intrinsics", "change", series="inline", core="inorder")
    yield f"Inline assembly is {min(inline):.0f}% to {max(inline):.0f}% slower"
    assembly, in_c = (
        _cost("uea2", impl, streams=16, compiler="snow-clang") for impl in ("snow", "snow-c")
    )
    yield f"It loses on the UEA2 batch**, by {in_c / assembly - 1:.0%}"


def _kernels(_: _Figures) -> Iterator[str]:
    yield f"within {_cost('aes256-ctr', 'zvk', bytes=16384) / (18 / 32) - 1:.0%} of its bound"


def _studies(_: _Figures) -> Iterator[str]:
    yield "`60%` and `7/12` will do"  # an example of a weight


_PAGES = {
    "README.md": _readme,
    "docs/results.md": _results,
    "docs/gem5.md": _gem5,
    "docs/silicon.md": _silicon,
    "docs/hardware.md": _hardware,
    "docs/rtl.md": _rtl,
    "docs/llvm.md": _llvm,
    "docs/kernels.md": _kernels,
    "docs/studies.md": _studies,
}


def stale_on_page(text: str, phrases: list[str]) -> Iterator[str]:
    rest = " ".join(_UNCHECKED.sub("", text).split())
    if missing := [phrase for phrase in phrases if phrase not in rest]:
        yield from (f'it should say "{phrase}"' for phrase in missing)
        return
    for phrase in phrases:
        rest = rest.replace(phrase, "…")
    for found in _FIGURE.finditer(rest):
        words = rest[max(0, found.start() - 30) : found.end() + 20]
        yield f'no phrase in scripts/prose_figures.py has the figure in "{words}"'


def stale_prose(studies: Mapping[str, Results], left_out: Collection[str]) -> Iterator[str]:
    for page in [paths.ROOT / "README.md", *sorted((paths.ROOT / "docs").glob("*.md"))]:
        name = page.relative_to(paths.ROOT).as_posix()
        try:
            phrases = list(_PAGES[name](_Figures(studies))) if name in _PAGES else []
        except KeyError as missing:
            if missing.args[0] not in left_out:
                raise
            print(f"Not checked: {name}, which quotes the study {missing.args[0]}")
            continue
        yield from (
            f"{name}: {problem}" for problem in stale_on_page(page.read_text("utf-8"), phrases)
        )
