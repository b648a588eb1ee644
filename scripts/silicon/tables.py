"""rvv-bench's instruction tables, with the model's prediction beside each row."""

import re
from pathlib import Path

import pandas as pd

from silicon.loops import Row, predicted_cycles

TABLES = {"VLMAX": "", "vl = 1": ".vl1", "tu, mu": ".tumu"}  # and the ends of their files' names

# The benchmark does not subtract its own overhead, which on this chip is in every row.
OVERHEAD = {"x280": 0.14}

_GROUPS = {
    "segment": r"v[ls]s?seg.*",
    "strided": r"v[ls]se\d.*",
    "unit-stride": r"v[ls](e\d.*|m\.v)",
    "permute": r"vrgather.*|vslide.*|vcompress.*|vmv.*|vmerge.*|viota.*|vid\..*",
    "crypto": r"v(clmulh?|ghsh|gmul|andn|brev8?|rev8|c[lt]z|ro[lr]|wsll)\..*|vcpop\.v",
    "floating point": r"vf(?!irst).*|vmf.*",
    "integer": r"v.*",
}


def group_of(instruction: str) -> str:
    return next(name for name, names in _GROUPS.items() if re.fullmatch(names, instruction))


def tables_of(folder: Path, chip: str) -> list[str]:
    return [
        table for table, end in TABLES.items() if not end or (folder / f"{chip}{end}.csv").exists()
    ]


def published(folder: Path, chip: str, table: str) -> pd.DataFrame:
    """Its vector rows."""
    frame = pd.read_csv(folder / f"{chip}{TABLES[table]}.csv")
    frame = frame[frame["instruction"].str.startswith("v")]
    return frame.assign(
        table=table,
        group=frame["instruction"].map(group_of),
        measured=frame["cycles"] - OVERHEAD.get(chip, 0),
    )


def with_predictions(frame: pd.DataFrame, core: str) -> pd.DataFrame:
    fields = frame[["instruction", "operands", "sew", "lmul", "table"]].itertuples(index=False)
    rows = [
        Row(name, operands, sew, lmul, 1 if table == "vl = 1" else None, table == "tu, mu")
        for name, operands, sew, lmul, table in fields
    ]
    frame = frame.assign(predicted=predicted_cycles(rows, core))
    return frame.assign(error=frame["predicted"] / frame["measured"] - 1)
