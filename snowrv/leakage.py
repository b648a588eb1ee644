"""Tests whether what a kernel touches depends on its key or its data."""

from pathlib import Path
from random import Random

from snowrv.algorithms.base import batch_call
from snowrv.check import PLACEMENTS
from snowrv.core import Core
from snowrv.kernels import Kernel, stream_types
from snowrv.measure import run_checked
from snowrv.toolchain.cache import cached
from snowrv.toolchain.spike import build_simulator

_SIZES = (13, 77, 2101)  # the last takes each kernel's path for long messages
_BATCH_SIZES = (0, 64, *range(130, 144))
_TRIALS = 4


def footprints(kernel: Kernel, core: Core, seed: int, compiler: str = "clang") -> list[int]:
    """For each of some calls, a hash of its addresses, vector lengths and permute indices.

    The lengths and the buffers' places are fixed; the seed chooses everything else.
    """
    kind, random = stream_types()[kernel.algorithm], Random(seed)
    streams = [kind.sample(random, size) for size in _SIZES]
    calls = [call for it in streams for placement in PLACEMENTS for call in it.calls(placement)]
    batch = [kind.sample(random, size) for size in _BATCH_SIZES]
    calls += [batch_call(kind, [it.arguments(where) for it in batch]) for where in PLACEMENTS]
    return [report.footprint for report in run_checked(kernel, core, calls, compiler).report.calls]


def is_constant_time(kernel: Kernel, core: Core, compiler: str = "clang") -> bool:
    def build(folder: Path) -> None:
        first = footprints(kernel, core, 0, compiler)
        if all(footprints(kernel, core, seed, compiler) == first for seed in range(1, _TRIALS)):
            (folder / "constant").touch()

    program = kernel.build(compiler)
    key = [program.sha256, build_simulator(program.isa).sha256, core.sha256]
    return (cached("leakage", [*key, Path(__file__)], build) / "constant").exists()
