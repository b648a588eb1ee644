"""What `snowrv generate` writes, and whether the committed part is current."""

import json
from collections.abc import Mapping
from pathlib import Path

from snowrv.build.generate.headers import (
    extras_digest,
    kernel_headers,
    listed_headers,
    plugin_headers,
)
from snowrv.build.generate.llvm_patches import patch_series
from snowrv.build.generate.manual import manual_pages
from snowrv.build.logic.instructions import completed
from snowrv.build.verilog import generated_text, is_generated, stored_modules, without_modules
from snowrv.spec.isa.descriptions import ExtensionDescription, InstructionDescription
from snowrv.spec.isa.model import Isa
from snowrv.support import paths, workspace
from snowrv.support.files import NOTICE, write_files
from snowrv.support.folder import writing_in


def _schemas() -> dict[str, str]:
    schemas = {
        "extension.schema.json": ExtensionDescription.model_json_schema(),
        "instruction.schema.json": InstructionDescription.model_json_schema(),
    }
    return {
        name: json.dumps({"$comment": NOTICE} | schema, indent=1)
        for name, schema in schemas.items()
    }


def manual_folder(isa: Isa) -> Path:
    return isa.folder / "manual"


def _patch_folder(isa: Isa) -> Path:
    return isa.folder.with_name(paths.LLVM_PATCH.name)


def _patches(isa: Isa) -> dict[str, str]:
    return {f"{patch.name}.patch": patch.as_mail() for patch in patch_series(isa)}


def _verilog_folder(isa: Isa) -> Path:
    return isa.folder.with_name(paths.RTL.name) / "generated"


def _verilog(isa: Isa, files: Mapping[str, Path]) -> dict[str, str]:
    made = without_modules(isa, files).items()
    return {f"{module}.v": generated_text(module, logic) for module, logic in made}


def _committed(isa: Isa) -> dict[Path, str]:
    written = {name: file for name, file in stored_modules().items() if not is_generated(file)}
    verilog = {_verilog_folder(isa) / name: text for name, text in _verilog(isa, written).items()}
    manual = {manual_folder(isa) / name: text for name, text in manual_pages(isa).items()}
    patches = {_patch_folder(isa) / name: text for name, text in _patches(isa).items()}
    return manual | patches | verilog


def stale_files(isa: Isa) -> list[Path]:
    """Committed files that are missing, out of date, or generated for something now gone."""
    wanted = _committed(isa)
    present = [*manual_folder(isa).rglob("*.*"), *_patch_folder(isa).glob("*.patch")]
    present += _verilog_folder(isa).glob("*.v")
    found = {path: path.read_text("utf-8", "replace") for path in present}
    generated = {path for path, text in found.items() if NOTICE in text.partition("\n")[0]}
    return sorted(path for path in {*wanted, *generated} if wanted.get(path) != found.get(path))


def is_own_checkout() -> bool:
    """Whether the committed files are ours to rewrite."""
    return not paths.INSTALLED and not workspace.root()


def write_committed(isa: Isa) -> None:
    for path in stale_files(isa):
        path.unlink(missing_ok=True)
    write_files(Path(), {str(path): text for path, text in _committed(isa).items()})


def write_build_folder(isa: Isa, out: Path, with_manual: bool) -> None:
    files = kernel_headers(isa) | listed_headers() | plugin_headers(isa) | _schemas()
    files["gem5_extras.sha256"] = extras_digest(isa)
    if with_manual:
        isa = completed(isa)
        files |= {f"rtl/{name}": text for name, text in _verilog(isa, stored_modules()).items()}
        pages = manual_pages(isa, beside_the_docs=False)
        files |= {f"manual/{name}": text for name, text in pages.items()}
        files |= {f"llvm-patch/{name}": text for name, text in _patches(isa).items()}
    with writing_in(out, "generated") as folder:
        for name, text in files.items():
            folder.write(name, text)
