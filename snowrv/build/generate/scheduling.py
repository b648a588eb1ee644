"""The timing table in the terms of LLVM's scheduling model."""

from snowrv.spec.operands import parse_operands
from snowrv.spec.timing import TimingClass


def llvm_stems(timing: TimingClass) -> dict[tuple[int, bool], list[str]]:
    """Its rows' SchedWrites, by their width in register groups and whether that is squared."""
    stems: dict[tuple[int, bool], list[str]] = {}
    for row in timing.rows:
        operands = parse_operands(row.operands)
        scale = max(
            (register.groups for register in operands.results + operands.sources), default=0
        )
        for name in (name for name in row.llvm_names if name[0] != "^"):
            stems.setdefault((scale, "squared" in operands.traits), []).append(name)
    return stems
