"""The files that every experiment leaves in its folder."""

from collections.abc import Sequence
from pathlib import Path

from snowrv.errors import BadInputError
from snowrv.record import Record, Results
from snowrv.report.frames import results_frame


def make_folder(out: Path) -> None:
    try:
        out.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInputError(f"cannot make {out}: {error.strerror}; choose another --out") from error


def write_records(records: Sequence[Record], out: Path) -> None:
    whole = Results(records=list(records)).model_dump_json(indent=1)
    (out / "results.json").write_text(whole, "utf-8")
    results_frame(records).to_csv(out / "results.csv", index=False)
