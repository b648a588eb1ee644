"""Times each row of a published instruction table on the cycle model, by the published method."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from random import Random
from statistics import fmean
from tempfile import TemporaryDirectory

from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure
from snowrv.spec.core_files import load_core
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.programs import whole_program

LMULS = ("m1", "m2", "m4", "m8", None, "mf8", "mf4", "mf2")  # as vtype numbers them
COPIES, BLOCKS = 8, 8
_ADDRESSES = 10  # of which the fastest and the slowest fifth are dropped
_TEMPORARIES = ("t0", "t1", "t2", "t3", "t4", "t5", "t6", "a6", "a7")
_DRIVER = Path(__file__).with_name("loops.c")


@dataclass(frozen=True)
class Row:
    instruction: str
    operands: str
    sew: int
    lmul: str
    vl: int | None  # or VLMAX
    keeps: bool  # tails and masked-off elements
    is_chain: bool = False  # all copies use the same registers

    @property
    def vtype(self) -> int:
        agnostic = 0 if self.keeps else 0xC0
        return LMULS.index(self.lmul) | self.sew.bit_length() - 4 << 3 | agnostic

    @property
    def spacing(self) -> int:
        """Of the copies' registers."""
        if self.is_chain:
            return 0
        registers = 1 / int(self.lmul[2:]) if "f" in self.lmul else int(self.lmul[1:])
        if re.fullmatch(r"vm\w+\.mm|v(cpop|first)\.m", self.instruction):
            return 2
        is_wide = re.match(r"vf?[wn](?!red)", self.instruction)  # the benchmark counts vnmsub too
        has_wide_indices = (self.instruction, self.sew) == ("vrgatherei16.vv", 8)
        return max(1, int(registers * (2 if is_wide or has_wide_indices else 1)))

    @property
    def element_bytes(self) -> int:
        """Zero unless it is a load or a store."""
        if "(" not in self.operands:
            return 0
        bits = re.search(r"e(\d+)", self.instruction)
        return int(bits[1]) // 8 if bits else 1

    @property
    def block(self) -> str:
        return "\n".join(
            f"{self.instruction} {_moved(self.operands, copy * self.spacing % COPIES)}"
            for copy in range(COPIES)
        )


def _moved(operands: str, offset: int) -> str:
    """An access keeps its base and its stride."""
    moved = re.sub(r"\b(v(?!0)|ft)(\d+)", lambda r: f"{r[1]}{int(r[2]) + offset}", operands)
    return moved if "(" in moved else re.sub(r"\bt0\b", _TEMPORARIES[offset], moved)


def _loop(name: str, block: str) -> str:
    """uint64_t name(iterations, vl, vtype, base, element_bytes) returns its cycles."""
    return f"""
{name}: vsetvl zero, a1, a2
    mv t0, a3; mv t2, a3; sh1add t3, a4, a4; neg t1, a4
    rdcycle a1
1:  .rept {BLOCKS}
{block}
    .endr
    addi a0, a0, -1
    bnez a0, 1b
    rdcycle a0
    sub a0, a0, a1
    ret
"""


def _offsets(row: Row, vlen: int) -> list[int]:
    random = Random(f"{row.instruction} {row.sew} {row.lmul}")
    if not row.element_bytes:
        return [0]
    return [random.randrange(0, 2 * vlen, row.element_bytes) for _ in range(_ADDRESSES)]


def _source(rows: Sequence[Row], vlen: int) -> Iterator[str]:
    names = {block: f"loop{n}" for n, block in enumerate(dict.fromkeys(row.block for row in rows))}
    yield from (_loop(name, block) for block, name in names.items())
    yield ".data\n.balign 8\n.globl trials\ntrials:"
    for row in rows:
        start = f".dword {names[row.block]}, {row.vl or -1}, {row.vtype}, {row.element_bytes}"
        yield from (f"{start}, {offset}" for offset in _offsets(row, vlen))
    yield ".dword 0"


def predicted_cycles(rows: Sequence[Row], chip: str) -> list[float]:
    """For each row, the cycles of one instruction once the loop is steady."""
    # Without history, both of the driver's short runs mispredict just their last branch.
    core = load_core(chip, ["predictor.history_bits=0"])
    vlen = core.settings.vector_unit.vlen
    with TemporaryDirectory() as folder:
        (source := Path(folder, "loops.S")).write_text("\n".join(_source(rows, vlen)), "utf-8")
        record = measure(
            Point(whole_program([_DRIVER, source], core, invocation=Invocation(limit=10**11)), core)
        )
    cycles = (int(word) / (COPIES * BLOCKS) for word in (record.stdout or "").split())

    def middle(count: int) -> float:
        return fmean(sorted(next(cycles) for _ in range(count))[count // 5 : count - count // 5])

    return [middle(len(_offsets(row, vlen))) for row in rows]
