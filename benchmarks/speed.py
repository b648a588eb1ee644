"""How fast the tools themselves are. Run it with `make benchmark` on an idle machine."""

import math
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import psutil

from snowrv.build.kernels import build_kernel
from snowrv.build.spike import build_model
from snowrv.measure.point import Point
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.gem5.run import run_gem5
from snowrv.sim.job import lay_out
from snowrv.sim.registry import simulator
from snowrv.sim.spike import spike_command
from snowrv.spec.core_files import load_core
from snowrv.support import paths
from snowrv.support.starter import start_workspace
from snowrv.workloads.catalogue import find_kernel

MIB = 1 << 20
CORES = ("inorder", "x60", "c908", "x280", "ooo", "x100")
LONG_RUNS = [
    ("uea2", "reference", 64 << 10),
    ("uea2", "tables", 4 * MIB),
    ("uea2", "sdr", 4 * MIB),
    ("snowv-gcm", "snow", 4 * MIB),
]


def _best_times(works: Mapping[str, Callable[[], object]]) -> dict[str, float]:
    """They take turns, so that a slow spell of the machine falls on all."""
    best = dict.fromkeys(works, math.inf)
    for name, work in [*works.items()] * 5:
        start = time.perf_counter()
        work()
        best[name] = min(best[name], time.perf_counter() - start)
    return best


def _time_and_memory(*arguments: str, cache: str | None = None) -> tuple[float, float]:
    """Seconds, and the peak MiB resident in snowrv and its children together."""
    environment = os.environ | ({"SNOWRV_CACHE": cache} if cache else {})
    command, quiet = [sys.executable, "-m", "snowrv", *arguments], subprocess.DEVNULL
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, env=environment, stdout=quiet, stderr=quiet)
    while process.poll() is None:
        with suppress(psutil.NoSuchProcess):
            family = [process, *process.children(recursive=True)]
            peak = max(peak, sum(member.memory_info().rss for member in family))
        time.sleep(0.02)
    if process.returncode:
        raise SystemExit(f"snowrv {' '.join(arguments)} failed")
    return time.perf_counter() - start, peak / MIB


def first_table(scratch: str) -> None:
    cache = f"{scratch}/first"
    _time_and_memory("doctor", cache=cache)  # as `make setup` does
    command = [sys.executable, "-m", "snowrv", "reproduce", "--brief", "--out", f"{scratch}/out"]
    start, environment = time.perf_counter(), os.environ | {"SNOWRV_CACHE": cache}
    with subprocess.Popen(
        command, env=environment, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    ) as process:
        if not (process.stdout and process.stdout.readline()):
            raise SystemExit("snowrv reproduce --brief failed")
        seconds = time.perf_counter() - start
        process.terminate()
    print(f"the first table after set-up (target: 30 s)\n  {seconds:6.1f} s")


def reproduce(scratch: str) -> None:
    print("reproduce (target: 300 s and 1,024 MiB)")
    cache = f"{scratch}/cache"
    _time_and_memory("doctor", cache=cache)
    for label in ("first run after set-up", "second run"):
        seconds, mib = _time_and_memory("reproduce", "--out", f"{scratch}/out", cache=cache)
        print(f"  {label:24} {seconds:6.1f} s {mib:6.0f} MiB")


def synthesis(scratch: str) -> None:
    seconds, mib = _time_and_memory("synth", cache=f"{scratch}/cache")
    print(f"synth, from an empty cache (target: 600 s)\n  {seconds:6.1f} s {mib:6.0f} MiB")


def studies(scratch: str) -> None:
    print("study (time should be linear, memory flat, and a second run quick)")
    for algorithm, count in (("snowv", 1_000), ("snowvi", 10_000)):
        file = Path(scratch, "sweep.toml")
        axes = f'algorithm = "{algorithm}"\nimpl = "snow:pairs"\nbytes = {list(range(1, 101))}\n'
        axes += f"set.l1d.miss_cycles = {list(range(count // 100))}\n"
        file.write_text(f'format = 1\ntitle = "A sweep"\n[axes]\n{axes}', "utf-8")
        for label in ("first run", "second run"):
            arguments = ("study", str(file), "--out", f"{scratch}/sweep")
            seconds, mib = _time_and_memory(*arguments, cache=f"{scratch}/cache")
            print(f"  {count:6,} points, {label:10} {seconds:6.1f} s {mib:6.0f} MiB")


def search(scratch: str) -> None:
    """The phone's study builds its kernels first, on a core with another clock."""
    print("a search (target: 500 designs in 60 s)")
    text = (paths.STUDIES / "budget-phone.toml").read_text("utf-8")
    file, out = Path(scratch, "search.toml"), Path(scratch, "search")
    without_budget = text.partition("[budget]")[0] + "set.clock_mhz = 1\n"
    for label, content in {"": without_budget, "first run": text, "second run": text}.items():
        file.write_text(content, "utf-8")
        seconds, _ = _time_and_memory(
            "study", str(file), "--out", str(out), cache=f"{scratch}/cache"
        )
        if label:
            designs = len((out / "designs.csv").read_text("utf-8").splitlines()) - 1
            print(f"  {designs:6,} designs, {label:10} {seconds:6.1f} s")


def an_edit(scratch: str, example: str, target: int, edits: dict[str, tuple[str, str]]) -> None:
    """`edits` give a file's old text and its new."""
    folder = Path(scratch, example)
    start_workspace(folder, example)
    (file,) = folder.glob("studies/*.toml")
    study = ("study", str(file), "--out", f"{folder}/results", "--workspace", str(folder))
    _time_and_memory(*study, cache=f"{scratch}/cache")
    for name, (old, new) in edits.items():
        (folder / name).write_text((folder / name).read_text("utf-8").replace(old, new), "utf-8")
    seconds, _ = _time_and_memory(*study, cache=f"{scratch}/cache")
    edited = " and ".join(Path(name).name for name in edits)
    print(f"a new speed-up and area after an edit to {example}'s {edited} (target: {target} s)")
    print(f"  {seconds:6.1f} s")


def edits(scratch: str) -> None:
    an_edit(
        scratch, "speck", 30, {"isa-spec/xspeck/semantics.hpp": ("rotr(vd, 8)", "rotl(vd, 24)")}
    )
    turned = ("rotl(rs1 ^ rs2, uimm5)", "rotr(rs1 ^ rs2, -uimm5)")
    an_edit(scratch, "scalar", 15, {"isa-spec/xchacha/semantics.hpp": turned})


def against_plain_spike(scratch: str, algorithm: str, impl: str, size: int) -> None:
    point = Point(find_kernel(algorithm, impl), load_core("inorder"), size)
    program, calls = build_kernel(point.kernel), plan_calls(point)
    limit = point.kernel.implementation.instructions_per_byte
    job = Path(scratch, "job.bin")
    job.write_bytes(lay_out(program, calls).content)
    command = [
        *spike_command(program.extensions, point.core.settings.vector_unit.vlen),
        f"--kernel={job}",
    ]

    report = simulator().run(program, point.core, calls, limit).report
    millions = sum(call.totals.instructions for call in report.calls) / 1e6
    runs: dict[str, Callable[[], object]] = {
        core: partial(simulator().run, program, load_core(core), calls, limit) for core in CORES
    }
    runs["plain"] = partial(subprocess.run, [*command, program.elf], check=True)
    seconds = _best_times(runs)
    plain = seconds.pop("plain")
    ratios = ", ".join(f"{core} {taken / plain:.1f}×" for core, taken in seconds.items())
    print(f"  {point.kernel!s:16} {millions:4.0f} M at {millions / plain:3.0f} M/s: {ratios}")


def against_gem5(algorithm: str, impl: str, size: int) -> None:
    """Both times include starting the simulator."""
    minor = load_core("minor")
    point = Point(find_kernel(algorithm, impl), minor, size)
    program, calls = build_kernel(point.kernel), plan_calls(point)
    limit = point.kernel.implementation.instructions_per_byte
    counts = [
        call.totals.instructions
        for call in simulator().run(program, minor, calls, limit).report.calls
    ]
    seconds = _best_times({"Spike": lambda: simulator().run(program, minor, calls, limit)})
    for name, core in {"Minor": minor, "O3": load_core("ooo")}.items():
        start = time.perf_counter()
        run_gem5(program, core, calls, [2 * count for count in counts])
        seconds[name] = time.perf_counter() - start
    rates = ", ".join(
        f"{name} {sum(counts) / 1e6 / taken:.3g} M/s" for name, taken in seconds.items()
    )
    print(f"  {point.kernel!s:16} {rates}: {seconds['Minor'] / seconds['Spike']:.0f}× Minor's")


def discovery(scratch: str) -> None:
    print("a search for instructions, with an empty cache (target: 300 s)")
    cache, example = f"{scratch}/discovery", paths.ROOT / "examples/discover"
    _time_and_memory("doctor", cache=cache)
    files = [str(example / name) for name in ("programs/uea2.c", "kernels/snow3g_plain.c")]
    options = ["--function=encrypt", "--core=cv32e40x", "--budget=20", f"--out={scratch}/found"]
    for label in ("first run", "second run"):
        seconds, mib = _time_and_memory("discover", *files, *options, cache=cache)
        print(f"  {label:24} {seconds:6.1f} s {mib:6.0f} MiB")


def growth() -> None:
    print("a kernel, and a whole program (time should be linear, and memory flat)")
    program = str(paths.ROOT / "tests/data/programs/sieve.c")
    _time_and_memory("time", program, "--", "1")  # builds it
    for tens in (1, 10):
        for command in (
            ("run", "uea2", "--impl=reference", f"--bytes={tens * 65536}"),
            ("time", program, "--core=x60", f"--limit={10**10}", "--", str(tens * 100)),
        ):
            seconds, mib = _time_and_memory(*command)
            print(f"  {command[0]:4} {tens:2}× as long {seconds:6.1f} s {mib:6.0f} MiB")


def main() -> None:
    build_model()
    with TemporaryDirectory() as scratch:
        for benchmark in (first_table, reproduce, synthesis, studies, search, edits, discovery):
            benchmark(scratch)
        print("Spike with the cycle model, over plain Spike (scalar targets: inorder 3.5×, x60 5×,")
        print("and out of order three times inorder's)")
        for run in LONG_RUNS:
            against_plain_spike(scratch, *run)
    if os.environ.get("SNOWRV_GEM5"):
        print("Spike with the cycle model, against gem5 (target: 20× Minor's speed)")
        against_gem5("uea2", "tables", 128 << 10)
        against_gem5("snowv-gcm", "snow", MIB)
    growth()


if __name__ == "__main__":
    main()
