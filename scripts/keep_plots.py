"""Copies a report's figures into plots/, with the tables that the docs link to."""

import shutil
import sys
from pathlib import Path

from snowrv.support import paths

REPORT, PLOTS = Path(sys.argv[1]), paths.ROOT / "plots"
RECORDED_WITH_GEM5 = "validation"

for old in PLOTS.iterdir():
    if old.stem != RECORDED_WITH_GEM5:
        old.unlink()
for file in [*REPORT.glob("*.png"), *REPORT.glob("*.md")]:
    if not file.stem.startswith("profile"):
        shutil.copy(file, PLOTS)
for folder in sorted(
    it for it in REPORT.iterdir() if it.is_dir() and it.name != RECORDED_WITH_GEM5
):
    tables = [it.read_text("utf-8") for it in sorted(folder.glob("*.md"))]
    (PLOTS / f"{folder.name}.md").write_text("\n".join(tables), "utf-8")
    for figure in folder.glob("*.png"):
        if figure.stem != "scatter":
            shutil.copy(figure, PLOTS / f"{folder.name}.png")
