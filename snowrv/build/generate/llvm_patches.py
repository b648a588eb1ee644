"""The LLVM patch series, put together from the folders in llvm-patch/source/.

A folder holds a commit message, the hooks into LLVM's own files, and the new files at their paths.
"""

from dataclasses import dataclass
from pathlib import Path

from snowrv.build.generate.render import render_file
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.model import Isa
from snowrv.spec.timing import timing_classes
from snowrv.support import paths
from snowrv.support.files import NOTICE

SOURCE = paths.LLVM_PATCH / "source"


@dataclass(frozen=True)
class Patch:
    name: str
    message: str
    hooks: str
    new_files: dict[str, str]

    @property
    def tests(self) -> dict[str, str]:
        return {path: text for path, text in self.new_files.items() if "/test/" in path}

    def diff(self, with_tests: bool = True) -> str:
        files = (file for file in self.new_files.items() if with_tests or file[0] not in self.tests)
        return self.hooks + "".join(_creation(path, text) for path, text in files)

    def as_mail(self) -> str:
        subject, _, body = self.message.partition("\n")
        author = "From: snowrv <snowrv@example.invalid>"
        return f"X-Notice: {NOTICE}\n{author}\nSubject: {subject}\n{body}---\n{self.diff()}"


def _creation(path: str, text: str) -> str:
    lines = text.splitlines()
    heading = f"diff --git a/{path} b/{path}\nnew file mode 100644\n--- /dev/null\n+++ b/{path}\n"
    return f"{heading}@@ -0,0 +1,{len(lines)} @@\n" + "".join(f"+{line}\n" for line in lines)


def _content(file: Path, isa: Isa) -> str:
    if file.suffix != ".j2":
        return file.read_text("utf-8")
    return render_file(file, isa=isa, core=load_core("inorder").settings, classes=timing_classes())


def _patch(folder: Path, isa: Isa) -> Patch:
    files = sorted(file for file in folder.glob("*/**/*") if file.is_file())
    return Patch(
        name=folder.name,
        message=(folder / "message.txt").read_text("utf-8"),
        hooks=(folder / "hooks.diff").read_text("utf-8"),
        new_files={
            file.relative_to(folder).as_posix().removesuffix(".j2"): _content(file, isa)
            for file in files
        },
    )


def patch_series(isa: Isa) -> list[Patch]:
    return [_patch(folder, isa) for folder in sorted(SOURCE.glob("[0-9]*"))]


def header_path(isa: Isa) -> str:
    return f"clang/lib/Headers/riscv_{isa.vendor}.h"


def intrinsics_header(isa: Isa) -> str:
    (template,) = SOURCE.glob(f"*/{header_path(isa)}.j2")
    return render_file(template, isa=isa)
