"""Predicts each row of rvv-bench's instruction tables, and records how far off the model is.

Its argument is the folder of the tables. Only summaries of them are kept.
"""

import json
import sys
from pathlib import Path

import pandas as pd
from silicon.latencies import latencies
from silicon.tables import CHIPS, TABLES, published, with_predictions

from snowrv.spec.core_files import load_core
from snowrv.spec.silicon import INSTRUCTIONS, MISS, Group, Miss, Tables
from snowrv.support.files import write_whole
from snowrv.support.progress import run_all


def _groups(rows: pd.DataFrame) -> list[Group]:
    return [
        Group(
            table=str(table),
            name=str(name),
            rows=len(members),
            mean_error=round(members["error"].abs().mean(), 4),
        )
        for (table, name), members in rows.groupby(["table", "group"], sort=False)
    ]


def _points(rows: pd.DataFrame) -> list[list[float]]:
    rounded = rows[["measured", "predicted"]].map(lambda cycles: float(f"{cycles:.2g}"))
    counts = rounded.value_counts().sort_index().reset_index()
    return [list(point) for point in counts.itertuples(index=False)]


def _misses(rows: pd.DataFrame) -> list[Miss]:
    def worst(members: pd.DataFrame) -> Miss:
        row = members.sort_values("error", key=abs).iloc[-1]
        return Miss(
            rows=len(members),
            name=row["instruction"],
            case=f"e{row['sew']} {row['lmul']}{' masked' * row['masked']}, {row['table']}",
            measured=round(row["measured"], 2),
            predicted=round(row["predicted"], 2),
        )

    missed = rows[rows["error"].abs() > MISS].groupby("instruction", sort=False)
    return [worst(members) for _, members in missed]


def compare(folder: Path, chip: str) -> Tables:
    tables = pd.concat(published(folder, chip, table) for table in TABLES)
    rows, core = with_predictions(tables, chip), load_core(chip)
    return Tables(
        core_sha256=core.sha256,
        groups=_groups(rows),
        points=_points(rows),
        misses=_misses(rows),
        latencies=latencies(core),
    )


def main(folder: Path) -> None:
    compared = run_all("Predicting", lambda chip: compare(folder, chip), CHIPS)
    lines = (
        f"{json.dumps(chip)}: {tables.model_dump_json()}"
        for chip, tables in zip(CHIPS, compared, strict=True)
    )
    write_whole(INSTRUCTIONS, '{"format": 1, "chips": {\n' + ",\n".join(lines) + "\n}}\n")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
