"""Runs known answers through kernels on the simulator."""

from collections.abc import Sequence
from dataclasses import dataclass

from snowrv.algorithms.base import Placement
from snowrv.core import Core
from snowrv.kernels import Kernel, find_kernel, kernels_of
from snowrv.progress import run_all
from snowrv.sim.choose import simulate_on
from snowrv.sim.job import Call
from snowrv.toolchain.spike import build_simulator
from snowrv.vectors import VectorFile

PLACEMENTS = (Placement(), Placement(in_place=False, input_offset=1, output_offset=3))


@dataclass(frozen=True)
class Verdict:
    file: VectorFile
    kernel: Kernel
    failures: list[str]  # one for each case that failed


def first_problems(
    kernel: Kernel,
    core: Core,
    trials: Sequence[Sequence[Call]],
    compiler: str = "clang",
    sim: str = "spike",
) -> list[str | None]:
    """What went wrong in each trial, if anything. A fault in one does not stop the others."""
    program, limit = kernel.build(compiler), kernel.implementation.instructions_per_byte
    problems: list[str | None] = []
    while remaining := trials[len(problems) :]:
        calls = [call for trial in remaining for call in trial]
        outcome = simulate_on(sim, program, core, calls, limit)
        start = 0
        for trial in remaining:
            if start + len(trial) > len(outcome.report.calls):
                problems.append(outcome.fault)
                break
            problems.append(next(outcome.mismatches(range(start, start + len(trial))), None))
            start += len(trial)
    return problems


def check_file(
    file: VectorFile, kernel: Kernel, core: Core, compiler: str = "clang", sim: str = "spike"
) -> Verdict:
    trials = [case.calls(placement) for _, case in file.cases for placement in PLACEMENTS]
    problems = iter(first_problems(kernel, core, trials, compiler, sim))
    failures: list[str] = []
    for name, _ in file.cases:
        found = [(placement, problem) for placement in PLACEMENTS if (problem := next(problems))]
        failures += [f"case {name} ({placement}): {problem}" for placement, problem in found[:1]]
    return Verdict(file, kernel, failures)


def check_files(
    files: Sequence[VectorFile],
    impl: str | None,
    core: Core,
    compiler: str = "clang",
    sim: str = "spike",
) -> list[Verdict]:
    """Files whose algorithm lacks the chosen implementation get no verdict."""
    pairs = [
        (file, kernel)
        for file in files
        for kernel in kernels_of(file.algorithm).values()
        if impl in (None, kernel.impl)
    ]
    if impl is not None and not pairs:
        find_kernel(files[0].algorithm, impl)  # raises, and says what to choose instead
    build_simulator()
    return run_all("Checking", lambda pair: check_file(*pair, core, compiler, sim), pairs)
