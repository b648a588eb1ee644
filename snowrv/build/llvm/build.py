"""Builds the patched tools, linking what the patches leave alone from the distribution."""

import filecmp
import os
import re
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from snowrv.build.cache import cache_folder
from snowrv.build.generate.llvm_patches import header_path, patch_series
from snowrv.build.generate.render import render_file
from snowrv.build.llvm.affected import affected_sources
from snowrv.build.llvm.source import TOOLS, VERSION, pristine_source
from snowrv.build.tools import CLANG, LLD, LLVM_CONFIG, NINJA, PATCH, run
from snowrv.errors import ToolError
from snowrv.spec.isa.model import Isa
from snowrv.support.files import write_files
from snowrv.support.progress import note

RESOURCE_HEADERS = f"lib/clang/{VERSION.partition('.')[0]}/include"
BACKEND_HEADERS = "include"  # for clang-tidy

_HERE = Path(__file__).parent
BACKEND = "llvm/lib/Target/RISCV"
_CURL_USER = "llvm/lib/Debuginfod/HTTPClient.cpp"
_LINTED_TABLES = ("InstrInfo", "RegisterInfo", "SearchableTables", "SubtargetInfo")
_TABLEGEN_CALL = re.compile(r"LLVM_TARGET_DEFINITIONS (\S+)\)|tablegen\(LLVM (\S+)\s+([^)]+)\)")
# The folders whose TableGen rules we run, and where below generated/ their outputs go.
_TABLE_FOLDERS = {
    "llvm/include/llvm/IR": "llvm/IR/",
    "llvm/include/llvm/TargetParser": "llvm/TargetParser/",
    BACKEND: "",
    TOOLS["llvm-objdump"]: "",
}
# Each is a list of the targets that a tool starts, with the macro that names one.
_TARGET_LISTS = {
    "Targets": "TARGET",
    "AsmPrinters": "ASM_PRINTER",
    "AsmParsers": "ASM_PARSER",
    "Disassemblers": "DISASSEMBLER",
    "TargetMCAs": "TARGETMCA",
}


@dataclass(frozen=True)
class _Table:
    output: str
    definitions: str
    options: str


def _diffs(isa: Isa) -> list[str]:
    return [patch.diff(with_tests=False) for patch in patch_series(isa)]


def built_prefix(isa: Isa) -> Path:
    """Where the tools for this instruction set are, or will be."""
    return cache_folder("llvm", [*_diffs(isa), *sorted(_HERE.glob("build.*"))])


def _config(*options: str) -> str:
    return run([LLVM_CONFIG.path, *options]).strip()


def _check_distribution() -> None:
    found = {LLVM_CONFIG.command: _config("--version"), CLANG.command: CLANG.version}
    for name, version in found.items():
        if not re.search(rf"\b{re.escape(VERSION)}\b", version):
            raise ToolError(
                f"{name} is {version}, and its libraries cannot be mixed with the source of "
                f"{VERSION}; build the series in full, and name the result with SNOWRV_LLVM"
            )
    if not Path(_config("--libdir"), "libclangCodeGen.a").exists():
        raise ToolError(
            "clang's libraries are missing; run `make llvm`, or install libclang-19-dev"
        )


def _configuration() -> dict[str, str]:
    """The distribution's, with RISC-V as the only target, and without libcurl."""
    installed = Path(_config("--includedir"), "llvm/Config/llvm-config.h").read_text("utf-8")
    return {
        "llvm-config.h": re.sub(r"#define LLVM_(NATIVE_|ENABLE_CURL).*", "", installed),
        "config.h": "",  # which the distribution leaves out; one file includes it, and uses nothing
        **{
            f"{name}.def": f"LLVM_{macro}(RISCV)\n#undef LLVM_{macro}\n"
            for name, macro in _TARGET_LISTS.items()
        },
    }


def _patch_source(origin: Path | None, diffs: list[str], work: Path) -> None:
    unfinished = work / "unfinished"
    shutil.rmtree(unfinished, ignore_errors=True)
    shutil.copytree(pristine_source(origin), unfinished)
    for diff in diffs:
        run([PATCH.path, "-p1", "--fuzz=0"], cwd=unfinished, stdin=diff)
    write_files(work / "generated" / "llvm" / "Config", _configuration())
    for name in ("build.hpp", "build.cpp"):
        shutil.copy(_HERE / name, work)
    unfinished.rename(work / "source")


def _tables(source: Path) -> list[_Table]:
    """LLVM's own TableGen rules, less those for other processors' target parsers."""
    tables = []
    for folder, output_folder in _TABLE_FOLDERS.items():
        rules = (source / folder / "CMakeLists.txt").read_text("utf-8")
        definitions = ""
        for named, output, options in _TABLEGEN_CALL.findall(rules):
            if named:
                definitions = named.replace("${PROJECT_SOURCE_DIR}", "llvm")
                definitions = definitions if "/" in named else f"{folder}/{named}"
            elif (source / definitions).exists():
                flags = " ".join(options.partition(" -I ")[0].split())
                tables.append(_Table(output_folder + output, definitions, flags))
    return tables


def _ninja(work: Path, target: str, **plan: object) -> None:
    text = render_file(
        _HERE / "build.ninja.j2",
        compiler=CLANG.path,
        linker=LLD.path,
        backend=BACKEND,
        bindir=_config("--bindir"),
        cxxflags=_config("--cxxflags"),
        **plan,
    )
    (work / "build.ninja").write_text(text, "utf-8")
    command = [NINJA.path, f"-j{len(os.sched_getaffinity(0))}", target]
    status = {"NINJA_STATUS": "[%f/%t, %e s] "}
    if subprocess.call(command, cwd=work, stdout=sys.stderr.fileno(), env=os.environ | status):
        raise ToolError(f"the LLVM build failed; its files are in {work}")


def _libraries() -> list[str]:
    """Those of no target, so that the linker reports any use of a stale intrinsic number."""
    targets = "|".join(_config("--targets-built").split())
    archives = sorted(Path(_config("--libdir")).glob("lib*.a"))
    wanted = re.compile(rf"lib(clang(?!Tidy|d)|LLVM(?!{targets}|Exegesis|BOLT))")
    system = _config("--link-static", "--system-libs").split()
    return [*(str(archive) for archive in archives if wanted.match(archive.name)), *system]


def _compile(work: Path, diffs: list[str]) -> None:
    source, installed = work / "source", Path(_config("--includedir"))
    tables = _tables(source)
    _ninja(work, "tables", tables=tables, sources=[], tools={}, libraries=[])

    public = [table.output for table in tables if "/" in table.output]
    _, different, absent = filecmp.cmpfiles(work / "generated", installed, public, shallow=False)
    # Nothing outside the back end includes its files, and all of it is compiled anyway.
    patched = re.findall(rf"^\+\+\+ b/(?!{BACKEND})(\S+)", "".join(diffs), re.MULTILINE)

    def units(folder: str) -> list[str]:
        return sorted(str(path.relative_to(source)) for path in (source / folder).rglob("*.cpp"))

    sources = {
        _CURL_USER,
        *units(BACKEND),
        *affected_sources(source, [*patched, *different, *absent]),
    }
    tools = {name: units(folder) for name, folder in TOOLS.items()}
    _ninja(
        work, "tools", tables=tables, sources=sorted(sources), tools=tools, libraries=_libraries()
    )


def _install(work: Path, prefix: Path, isa: Isa) -> None:
    staged = work / "install"
    headers = staged / RESOURCE_HEADERS
    shutil.copytree(Path(_config("--prefix"), RESOURCE_HEADERS), headers, dirs_exist_ok=True)
    shutil.copy(work / "source" / header_path(isa), headers)
    (staged / BACKEND_HEADERS).mkdir(exist_ok=True)
    tables = [work / "generated" / f"RISCVGen{name}.inc" for name in _LINTED_TABLES]
    for table in [*tables, *work.glob(f"source/{BACKEND}/*.def")]:
        shutil.copy(table, staged / BACKEND_HEADERS)
    for name, target in {"ld.lld": LLD.path, "clang++": "clang"}.items():
        (staged / "bin" / name).unlink(missing_ok=True)
        (staged / "bin" / name).symlink_to(target)
    staged.rename(prefix)


def build_llvm(isa: Isa, origin: Path | None = None) -> Path:
    """Returns the tools' prefix. A call after an interruption goes on from where that was."""
    prefix, diffs = built_prefix(isa), _diffs(isa)
    work = prefix.with_suffix(".work")
    prefix.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(prefix.with_suffix(".lock")):
        if not prefix.exists():
            _check_distribution()
            note(f"Building LLVM {VERSION} with the patches")
            if not (work / "source").exists():
                _patch_source(origin, diffs, work)
            _compile(work, diffs)
            _install(work, prefix, isa)
            shutil.rmtree(work)
    return prefix
