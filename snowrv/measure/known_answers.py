"""Runs known answers through kernels on the simulator."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product

from snowrv.build.compilers import DEFAULT_COMPILER
from snowrv.build.kernels import build_kernel
from snowrv.sim.registry import DEFAULT_SIMULATOR, simulator
from snowrv.spec.core import Core, has_vectors
from snowrv.spec.isa.loading import built_in_isa
from snowrv.support.progress import run_all
from snowrv.workloads.calls import PLACEMENTS, Call
from snowrv.workloads.catalogue import Kernel, find_kernel, kernels_of
from snowrv.workloads.vectors import VectorFile


@dataclass(frozen=True)
class Verdict:
    file: VectorFile
    kernel: Kernel
    failures: list[str]  # one for each case that failed


def first_problems(
    kernel: Kernel,
    core: Core,
    trials: Sequence[Sequence[Call]],
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
) -> list[str | None]:
    """What went wrong in each trial, if anything. A fault in one does not stop the others."""
    program = build_kernel(kernel.on(core), compiler)
    limit = kernel.implementation.instructions_per_byte
    problems: list[str | None] = []
    while remaining := trials[len(problems) :]:
        calls = [call for trial in remaining for call in trial]
        outcome = simulator(sim).run(program, core, calls, limit)
        start = 0
        for trial in remaining:
            if start + len(trial) > len(outcome.report.calls):
                problems.append(outcome.fault)
                break
            problems.append(next(outcome.mismatches(range(start, start + len(trial))), None))
            start += len(trial)
    return problems


def check_file(
    file: VectorFile,
    kernel: Kernel,
    core: Core,
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
) -> Verdict:
    """A vector kernel runs once more, with the shortest vl that hardware may give it."""
    failures: dict[int, str] = {}
    tests = list(product(range(len(file.cases)), PLACEMENTS))
    for shortest in [False, True] if has_vectors(kernel.implementation.extensions) else [False]:
        trials = [
            [replace(call, shortest_vl=shortest) for call in file.cases[index][1].calls(placement)]
            for index, placement in tests
        ]
        problems = first_problems(
            kernel, core, trials, compiler, DEFAULT_SIMULATOR if shortest else sim
        )
        for (index, placement), problem in zip(tests, problems, strict=True):
            if problem:
                how = f"{placement}, with vl = ceil(AVL / 2)" if shortest else placement
                failures.setdefault(index, f"case {file.cases[index][0]} ({how}): {problem}")
    return Verdict(file, kernel, [failures[index] for index in sorted(failures)])


def check_files(
    files: Sequence[VectorFile],
    impl: str | None,
    core: Core,
    compiler: str = DEFAULT_COMPILER,
    sim: str = DEFAULT_SIMULATOR,
) -> list[Verdict]:
    """A file gets no verdict from an implementation that the core cannot run."""
    pairs = [
        (file, each)
        for file in files
        for kernel in kernels_of(file.algorithm).values()
        if not kernel.why_unfit(core)
        for each in kernel.on(core).each
        if impl in (None, each.impl, each.full_impl)
    ]
    if not pairs:
        algorithm = files[0].algorithm  # these raise, and say what to choose instead
        find_kernel(algorithm, impl or next(iter(kernels_of(algorithm)))).on(core)
    simulator(sim).prepare(built_in_isa())
    return run_all("Checking", lambda pair: check_file(*pair, core, compiler, sim), pairs)
