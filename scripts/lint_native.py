"""Runs clang-format and clang-tidy on all C and C++, each file with the flags that build it."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from tempfile import TemporaryDirectory

from snowrv.build.compilers import find_compiler
from snowrv.build.generate.headers import kernel_headers, listed_headers, runner_headers
from snowrv.build.generate.outputs import write_build_folder
from snowrv.build.libraries import HEADERS
from snowrv.build.llvm.build import BACKEND, BACKEND_HEADERS, built_prefix
from snowrv.build.llvm.source import pristine_source
from snowrv.build.program_sources import CLOCK_FLAGS, RUNTIME, in_language
from snowrv.build.spike import find_spike
from snowrv.build.tools import LLVM_CONFIG, VERILATOR, run
from snowrv.build.verilog import module_files
from snowrv.sim.rtl.system import FOLDER as SYSTEM
from snowrv.sim.rtl.system import coprocessor_rows, generated_sources, verilator_arguments
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths
from snowrv.support.files import write_files
from snowrv.support.progress import run_all
from snowrv.synth.equivalence import bench_sources
from snowrv.synth.units import STEP, find_units
from snowrv.workloads.catalogue import all_kernels

TESTS = paths.ROOT / "tests"
WORKSPACES = [*paths.STARTER.iterdir(), *(paths.ROOT / "examples").glob("*")]
BENCH = paths.RTL / "bench"
LLVM_FOLDERS = (paths.LLVM_PATCH, paths.PACKAGE / "build" / "llvm")
IPSEC_MB_HEADER = Path("/usr/include/intel-ipsec-mb.h")


def _of_workspace(
    root: Path, generated: Path, for_target: Callable[[list[str], int], list[str]]
) -> dict[Path, list[str]]:
    os.environ["SNOWRV_WORKSPACE"] = str(root)
    write_files(generated, kernel_headers(load_isa()) | listed_headers())
    includes = [f"-I{root / 'kernels'}", "-isystem", str(generated)]
    flags = {
        path: [
            *includes,
            *(f"-D{name}" for name in kernel.defines),
            *for_target(kernel.implementation.extensions, kernel.xlen),
        ]
        for kernel in (each for listed in all_kernels() for each in listed.each)
        for path in kernel.sources
        if path.suffix == ".c" and path.is_relative_to(root)
    }
    del os.environ["SNOWRV_WORKSPACE"]
    return flags


def _flags_by_file(generated: str) -> dict[Path, list[str]]:
    def for_target(extensions: list[str], xlen: int = 64) -> list[str]:
        includes = [f"-I{paths.KERNELS}", f"-I{paths.KERNELS / 'include'}", "-isystem", generated]
        own = find_compiler("clang").flags(extensions, xlen=xlen)
        return [*own, *includes, f"-idirafter{HEADERS}"]

    host = [*find_spike().compile_flags, "-isystem", generated, f"-I{paths.ISA_SPEC}"]
    flags = {path: [*host, f"-I{path.parent}"] for path in paths.SPIKE_EXT.rglob("*.cpp")}
    flags |= {path: for_target([]) for path in paths.KERNELS.rglob("*.c")}
    forms = (each for listed in all_kernels() for form in listed.forms for each in form.each)
    for kernel in sorted(forms, key=lambda kernel: -kernel.xlen)[::-1]:  # the first RV64 one wins
        units = [path for path in kernel.sources if path.suffix == ".c"]
        flags |= dict.fromkeys(units, for_target(kernel.implementation.extensions, kernel.xlen))
    for root in WORKSPACES:
        flags |= _of_workspace(root, Path(generated, root.name), for_target)
    llvm = [*run([LLVM_CONFIG.path, "--cxxflags"]).replace("-I", "-isystem ").split()]
    backend = (pristine_source() / BACKEND, built_prefix(load_isa()) / BACKEND_HEADERS)
    llvm += [f"-isystem{folder}" for folder in backend]
    flags |= {path: llvm for folder in LLVM_FOLDERS for path in folder.rglob("*.cpp")}
    verilator = Path(run([VERILATOR.path, "--getenv", "VERILATOR_ROOT"]).strip(), "include")
    flags[BENCH / "main.cpp"] = [*host, f"-I{BENCH}", f"-isystem{verilator}"]
    flags[SYSTEM / "main.cpp"] = ["-std=c++20", f"-isystem{generated}", f"-isystem{verilator}"]
    flags[SYSTEM / "main.cpp"] += [f"-isystem{verilator / 'vltstd'}", f"-I{paths.HOST}"]
    host += [f"-I{paths.GEM5_MODEL}", f"-isystem{find_spike().prefix / 'include/softfloat'}"]
    flags |= dict.fromkeys([*paths.GEM5_MODEL.glob("vector/*.cpp"), *TESTS.rglob("*.cpp")], host)
    if gem5 := os.environ.get("SNOWRV_GEM5"):  # the rest needs the headers of its build
        build = Path(gem5).resolve().parent
        tree = build.parents[1]
        folders = [build, *(tree / name for name in ("src", "ext", "ext/softfloat", "include"))]
        extras = ["-std=c++17", "-DTRACING_ON=1", *(f"-isystem{folder}" for folder in folders)]
        extras += [f"-I{paths.ROOT}", f"-I{paths.SPIKE_EXT}"]
        flags |= dict.fromkeys(paths.GEM5_MODEL.glob("*.cpp"), extras)
    flags[paths.ROOT / "scripts/silicon/loops.c"] = [
        *for_target(["v"]),
        f"-isystem{HEADERS}",
    ]
    searched = (paths.ROOT / "examples/discover/programs").glob("*.c")
    flags |= {path: [*for_target([]), f"-isystem{HEADERS}"] for path in searched}
    programs = TESTS / "data/programs"
    flags |= {path: [f"-I{programs}/include", '-DTITLE=""'] for path in programs.glob("*.c")}
    of_runtime = [*for_target([]), f"-isystem{HEADERS}", *CLOCK_FLAGS]
    flags |= {path: in_language(of_runtime, path) for path in RUNTIME.glob("[!.]*.c*")}
    if IPSEC_MB_HEADER.exists():
        flags |= {path: [] for path in TESTS.glob("helpers/*.c")}
    return flags


def _write_system_headers(folder: Path) -> None:
    write_files(folder, generated_sources(coprocessor_rows(load_isa())))
    search = [f"-I{path}" for path in sorted({file.parent for file in module_files().values()})]
    sources = [*verilator_arguments(), *map(str, sorted(SYSTEM.glob("*.sv")))]
    run([VERILATOR.path, "--cc", "-Wno-fatal", "--Mdir", ".", *search, *sources], cwd=folder)


def _write_bench_headers(folder: Path) -> None:
    (unit,) = units = find_units([STEP])
    write_files(folder, bench_sources(units))
    search = [f"-I{path.parent}" for path in unit.sources]
    run([VERILATOR.path, "--cc", "--Mdir", ".", *search, "bench.sv"], cwd=folder)
    for name in load_isa().headers:  # so that it is the originals that are checked
        (folder / name).unlink()


def _tidy(job: tuple[Path, list[str]]) -> str:
    command = ["clang-tidy-19", "--quiet", str(job[0]), "--", *job[1]]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stdout + done.stderr if done.returncode else ""


def main() -> int:
    folders = [each for each in paths.ROOT.glob("[!.]*/") if each.name != "build"]
    sources = [p for each in folders for glob in ("*.[ch]", "*.[ch]pp") for p in each.rglob(glob)]
    formatting = subprocess.run(["clang-format-19", "--dry-run", "--Werror", *sources], check=False)
    with TemporaryDirectory() as generated:
        write_build_folder(load_isa(), Path(generated), with_manual=False)
        write_files(Path(generated), runner_headers())
        _write_bench_headers(Path(generated))
        _write_system_headers(Path(generated))
        complaints = "".join(run_all("clang-tidy", _tidy, list(_flags_by_file(generated).items())))
    print(complaints, end="")
    return 1 if complaints or formatting.returncode else 0


if __name__ == "__main__":
    sys.exit(main())
