"""Predicts each row of rvv-bench's instruction tables, and summarises the model's errors."""

from pathlib import Path

import pandas as pd

from silicon.latencies import latencies
from silicon.tables import published, tables_of, with_predictions
from snowrv.measure.chips import stamps_now
from snowrv.spec.core_files import load_core
from snowrv.spec.silicon import MISS, Group, Miss, Tables
from snowrv.support.digests import stamp

METHOD = stamp(sorted(Path(__file__).parent.glob("*.[cp]*")))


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
        masked = " masked" if row["masked"] else ""
        return Miss(
            rows=len(members),
            name=row["instruction"],
            case=f"e{row['sew']} {row['lmul']}{masked}, {row['table']}",
            measured=round(row["measured"], 2),
            predicted=round(row["predicted"], 2),
        )

    missed = rows[rows["error"].abs() > MISS].groupby("instruction", sort=False)
    return [worst(members) for _, members in missed]


def compare(folder: Path, chip: str) -> Tables:
    tables = pd.concat(published(folder, chip, table) for table in tables_of(folder, chip))
    rows = with_predictions(tables, chip)
    return Tables(
        **dict(stamps_now(chip)),
        method_sha256=METHOD,
        groups=_groups(rows),
        points=_points(rows),
        misses=_misses(rows),
        latencies=latencies(load_core(chip)),
    )
