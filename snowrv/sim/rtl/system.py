"""Builds the core, with a coprocessor that has each scalar instruction that can be attached."""

import re
import shutil
from dataclasses import dataclass
from importlib.metadata import PackageNotFoundError, distribution
from pathlib import Path

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.logic.calls import result_bits
from snowrv.build.tools import HOST_CXX, VERILATOR
from snowrv.build.verilog import module_files, module_of, sources_of, verilated
from snowrv.errors import ToolError
from snowrv.sim.decoding import standard_encodings
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.support import paths
from snowrv.support.digests import Ingredient, stamp
from snowrv.support.progress import working

PACKAGE = "pythondata-cpu-cv32e40x"
FOLDER = paths.RTL / "cv32e40x"

_BYPASS = "cv32e40x_controller_bypass.sv"
_RATIFIED = "pack packh brev8 zip unzip xperm4 xperm8 aes32esi aes32esmi"  # scalar_crypto.sv's
_FLAGS = ("--top-module", "system", "--trace", "--trace-structs", "--timescale", "1ns/1ns")
# The core's own code draws these.
_QUIET = ("-Wno-lint", "-Wno-style", "-Wno-BLKANDNBLK", "-Wno-COMBDLY", "-Wno-UNOPTFLAT")


@dataclass(frozen=True)
class Row:
    mnemonic: str
    match: int
    mask: int
    custom: Instruction | None = None
    module: str = "aes32"  # which the ratified ones need


@dataclass(frozen=True)
class System:
    program: Path
    rows: list[Row]
    sha256: str


def core_version() -> str:
    try:
        return distribution(PACKAGE).version
    except PackageNotFoundError:
        raise ToolError(
            f"the core's RTL is missing; run `make hardware`, or install snowrv[rtl] or {PACKAGE}"
        ) from None


def why_not_attached(instruction: Instruction) -> str | None:
    if instruction.is_vector or instruction.in_place("float") or 32 not in instruction.xlens:
        return "the core has only 32-bit integer registers"
    if instruction.access:
        return "the core's port does not reach its memory"
    for each in instruction.registers:
        if each.bits > 32:
            return (
                f"the core's port carries 32 bits for each operand, and {each.name} has {each.bits}"
            )
        if each.is_read and each.name not in ("rs1", "rs2"):
            return f"the core's port gives it rs1 and rs2, and not {each.name}"
        if each.is_written and each.name != "rd":
            return f"the core's port takes only rd back, and not {each.name}"
    if module_of(instruction, files := module_files()) not in files:
        return f"its function cannot be hardware, and there is no rtl/{instruction.function}.v"
    return None


def coprocessor_rows(isa: Isa) -> list[Row]:
    ratified = [Row(name, *standard_encodings()[name]) for name in _RATIFIED.split()]
    attached = (custom for custom in isa.instructions if not why_not_attached(custom))
    files = module_files()
    return ratified + [
        Row(each.mnemonic, each.match, each.mask, each, module_of(each, files)) for each in attached
    ]


def _core_folder() -> Path:
    package = distribution(PACKAGE).locate_file(PACKAGE.replace("-", "_"))
    return Path(str(package), "system_verilog")


def generated_sources(rows: list[Row]) -> dict[str, str]:
    """With our one fix to the core: jalr waits for a coprocessor's result, as it does for a load's.

    Without that, it would jump to whatever the core's own ALU had computed.
    """
    customs = filter(None, (row.custom for row in rows))
    state = {each.state_number: each.bits for it in customs for each in it.in_place("state")}
    values = {"rows": rows, "state": state, "result_bits": result_bits}
    units = render_file(Path(__file__).with_name("units.sv.j2"), **values)
    bypass = (_core_folder() / "rtl" / _BYPASS).read_text("utf-8")
    fixed, count = re.subn(
        r"(?<=jalr_match && )lsu_en_wb", r"(\g<0> || ex_wb_pipe_i.xif_en)", bypass
    )
    if count != 1:
        raise ToolError(f"{PACKAGE} {core_version()} is not the one that snowrv[rtl] installs")
    return {"units.sv": units, _BYPASS: fixed}


def core_files() -> list[Path]:
    """As its own manifest lists them, less the modules that only watch it."""
    root = _core_folder()
    manifest = (root / "cv32e40x_manifest.flist").read_text("utf-8")
    listed = re.findall(r"(?m)^\$\{DESIGN_RTL_DIR\}/(\S+)", manifest)
    return [root / "rtl" / name for name in listed if "bhv" not in name or "gate" in name]


def verilator_arguments() -> list[str]:
    """All but our own files."""
    files = (_BYPASS if file.name == _BYPASS else str(file) for file in core_files())
    return [*_FLAGS, *_QUIET, *files, "units.sv"]


def build_system(isa: Isa) -> System:
    rows = coprocessor_rows(isa)
    files = module_files()
    units = sorted({path for row in rows for path in sources_of(row.module, files)})
    version, own = core_version(), [*sorted(FOLDER.iterdir()), *sorted(paths.HOST.glob("*.hpp"))]
    generated = generated_sources(rows)

    def build(folder: Path) -> None:
        arguments = [*verilator_arguments(), *(path.name for path in own if path.suffix != ".hpp")]
        with (
            working("Building the core's RTL"),
            verilated("system", arguments, [*units, *own], generated) as (program, _),
        ):
            shutil.copy(program, folder / "system")

    sources: list[Ingredient] = [version, *_FLAGS, *generated.values(), *units, *own]
    folder = cached("rtl", [VERILATOR.version, HOST_CXX.version, *sources], build)
    return System(folder / "system", rows, stamp(sources))
