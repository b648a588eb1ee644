"""Getting and checking LLVM's source, and finding the tools. Nothing here compiles."""

import io
import shutil
import subprocess
import tarfile

import pytest
from common import needs_llvm, snowrv

from snowrv.build.generate.llvm_patches import patch_series
from snowrv.build.llvm.affected import affected_sources
from snowrv.build.llvm.source import pristine_source, unpack
from snowrv.errors import BadInputError
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths


def write_tree(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text)


def test_affected_sources_are_found_through_any_depth_of_includes(tmp_path):
    files = {
        "llvm/lib/Direct.cpp": '#include "llvm/IR/IntrinsicsX86.h"',
        "clang/lib/Inner.h": "# include <llvm/IR/IntrinsicsX86.h>",
        "clang/lib/Outer.h": '#include "Inner.h"',
        "clang/lib/Indirect.cpp": '#include "Outer.h"',
        "llvm/include/Intrinsics.h": '#include "llvm/IR/IntrinsicEnums.inc"',
        "llvm/lib/Counts.cpp": "id < num_intrinsics",
        "llvm/lib/Generic.cpp": '#include "Intrinsics.h"\n#include "llvm/IR/IntrinsicsARM.h"',
        "llvm/lib/Patched.cpp": "",
    }
    write_tree(tmp_path, files)
    changed = ["llvm/IR/IntrinsicsX86.h", "llvm/IR/IntrinsicEnums.inc", "llvm/lib/Patched.cpp"]
    found = [name.rpartition("/")[2] for name in affected_sources(tmp_path, changed)]
    assert found == ["Indirect.cpp", "Counts.cpp", "Direct.cpp", "Patched.cpp"]


@needs_llvm
def test_the_series_applies_with_git_am(tmp_path):
    def git(*arguments):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
        return subprocess.check_output(["git", *identity, *arguments], cwd=tmp_path, text=True)

    series = patch_series(load_isa())
    for line in (line for patch in series for line in patch.hooks.splitlines()):
        if name := line.partition("--- a/")[2]:
            write_tree(tmp_path, {name: (pristine_source() / name).read_text()})
    git("init", "-q")
    git("add", ".")
    git("commit", "-qm", "The release")
    git("am", *sorted(paths.LLVM_PATCH.glob("*.patch")))
    assert len(git("log", "--oneline").splitlines()) == 1 + len(series)
    for patch in series:
        assert all((tmp_path / name).read_text() == text for name, text in patch.new_files.items())


@needs_llvm
def test_a_tree_is_accepted_only_if_it_is_the_release(tmp_path):
    tree = shutil.copytree(pristine_source(), tmp_path / "my tree")
    (tree / "llvm/lib/notes.txt").write_text("Not used, so not checked.")
    unpack(tree, tmp_path / "good")
    with (tree / "llvm/lib/IR/Function.cpp").open("a") as file:
        file.write("\n")
    with pytest.raises(BadInputError, match="not the unpatched source"):
        unpack(tree, tmp_path / "bad")


def test_a_tarball_cannot_write_outside_the_cache(tmp_path):
    with tarfile.open(tmp_path / "source.tar", "w") as archive:
        for name in ("top/llvm/lib/../../../escaped.cpp", "top/llvm/lib/kept.cpp"):
            archive.addfile(tarfile.TarInfo(name), io.BytesIO())
    with pytest.raises(BadInputError, match="its 1 source files"):
        unpack(tmp_path / "source.tar", tmp_path / "unpacked")
    assert [path.name for path in tmp_path.rglob("*.cpp")] == ["kept.cpp"]


@needs_llvm
@pytest.mark.parametrize(
    ("name", "message"), [("cut.tar.xz", "not a whole tar archive"), ("absent", "check the path")]
)
def test_a_bad_source(name, message, tmp_path):
    (tmp_path / "cut.tar.xz").write_bytes(b"\xfd7zXZ\x00")
    done = snowrv("llvm", "--source", tmp_path / name, SNOWRV_CACHE=str(tmp_path), SNOWRV_LLVM="")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_libraries_of_another_version_are_refused(tmp_path):
    write_tree(tmp_path, {"llvm-config-19": "#!/bin/sh\necho 19.1.1"})
    (tmp_path / "llvm-config-19").chmod(0o755)
    path = f"{tmp_path}:/usr/bin:/bin"
    done = snowrv("llvm", PATH=path, SNOWRV_CACHE=str(tmp_path), SNOWRV_LLVM="")
    assert (done.returncode, "is 19.1.1" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (None, "run `make llvm`"),
        ({}, "is missing"),
        ({"bin/clang": ""}, "without the patches"),
        ({"bin/clang": "", "lib/clang/19/include/riscv_snow.h": ""}, "other instructions"),
    ],
)
def test_a_compiler_that_is_missing_unpatched_or_stale(files, message, tmp_path):
    write_tree(tmp_path, files or {})
    named = "" if files is None else str(tmp_path)
    done = snowrv("cc", "--version", SNOWRV_LLVM=named, SNOWRV_CACHE=str(tmp_path))
    assert (done.returncode, message in done.stderr) == (2, True)
