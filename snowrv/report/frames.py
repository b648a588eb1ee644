"""Records as pandas frames, with their speed-ups and the paper's figures."""

from collections.abc import Sequence

import pandas as pd

from snowrv.papers import Paper, X86Rates
from snowrv.record import Record

SOFTWARE_ONLY = ["tables", "rvv"]
PAPER = "paper"  # in place of a core's name
X86 = "x86"  # in place of an implementation's name
BEST = "snow"
TITLES = {
    "uea2": "UEA2",
    "uia2": "UIA2",
    "snowv": "SNOW-V",
    "snowv-gcm": "SNOW-V-GCM",
    "snowvi": "SNOW-Vi",
    "nea4": "SNOW 5G",
}

_SAME_WORK = ["algorithm", "core", "sim", "bytes", "streams", "warm", "in_place", "core_sha256"]


def results_frame(records: Sequence[Record]) -> pd.DataFrame:
    """A row for each record. `speedup` is over the fastest software-only run of the same work."""
    open_ended = {"mix", "mnemonics", "functions", "provenance", "gem5"}
    rows = [
        record.model_dump(exclude=open_ended)
        | record.provenance.model_dump(include={"elf_sha256", "core_sha256"})
        for record in records
    ]
    frame = pd.json_normalize(rows, sep="_")
    after_rates = list(frame.columns).index("mbit_per_s") + 1
    for name, rivals in (("speedup_over_zvk", ["zvk"]), ("speedup", SOFTWARE_ONLY)):
        cycles = frame["cycles"].where(frame["impl"].isin(rivals))
        fastest = cycles.groupby([frame[column] for column in _SAME_WORK]).transform("min")
        frame.insert(after_rates, name, fastest / frame["cycles"])
    return frame


def headline_frame(results: pd.DataFrame, size: int, paper: Paper) -> pd.DataFrame:
    """The paper's figures, under the names of our matching implementations, then ours."""
    published = pd.DataFrame(
        {
            "algorithm": algorithm,
            "impl": impl,
            "core": PAPER,
            "mbit_per_s": rate,
            "cycles_per_byte": 8 * paper.clock_mhz / rate,
            "speedup": rate / rates.software,
        }
        for algorithm, rates in paper.mbit_per_s.items()
        for impl, rate in (("tables", rates.software), ("sdr", rates.instructions))
    )
    ours = results.loc[results["bytes"] == size, [*published.columns, "bytes"]]
    return pd.concat([published, ours], ignore_index=True).astype({"bytes": "Int64"})


def x86_frame(rates: X86Rates) -> pd.DataFrame:
    return pd.DataFrame(
        {"algorithm": algorithm, "impl": X86, "bytes": size, "streams": 1}
        | {"cycles_per_byte": 8 * rates.clock_ghz / rate}
        for algorithm, row in rates.gbit_per_s.items()
        for size, rate in zip(rates.bytes, row, strict=True)
    )
