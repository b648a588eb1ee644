"""Helpers that several test files share."""

import os
import shutil
import subprocess
import sys
from contextlib import chdir, redirect_stderr, redirect_stdout
from io import StringIO
from itertools import product
from pathlib import Path
from unittest.mock import patch

import ipsec_mb
import pytest

from snowrv import cli
from snowrv.build.cache import cached
from snowrv.build.kernels import build_program
from snowrv.build.llvm.build import built_prefix
from snowrv.sim.job import lay_out
from snowrv.sim.spike import spike_command
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths, workspace
from snowrv.support.files import write_files
from snowrv.workloads.catalogue import all_kernels, catalogue

DATA = Path(__file__).parents[1] / "data"
PUBLISHED = paths.ROOT.parent / "shared" / "vectors"
RELEASED = DATA / "released"
STUDY_ONLY = ["stepwise", "stepwise-v"]  # slow, and made by defines: see test_study_kernels.py
KINDS_WORKSPACE = DATA / "kinds"  # an instruction for each kind of operand
STANDARD_EXTENSIONS = ["v", "zba", "zbb", "zbc", "zvbb", "zvbc", "zvkg", "zvkned"]


def every_extension():
    return [*STANDARD_EXTENSIONS, *(each.name.lower() for each in load_isa().extensions)]


EVERY_EXTENSION = every_extension()
with patch.dict(os.environ, SNOWRV_WORKSPACE=str(KINDS_WORKSPACE)):
    EVERY_FORM = [each for each in load_isa().instructions if each.extension.name == "Xforms"]
    # These, with ours, return one result that is like their sources.
    EVERY_KIND = [each for each in load_isa().instructions if each not in EVERY_FORM]

needs_published = pytest.mark.skipif(
    not PUBLISHED.is_dir(), reason="the published vectors are not in ../shared/vectors"
)
HAS_LLVM = bool(os.environ.get("SNOWRV_LLVM")) or built_prefix(load_isa()).exists()
needs_llvm = pytest.mark.skipif(
    not HAS_LLVM,
    reason="the patched LLVM is not built; run `make llvm`",
)
needs_gem5 = pytest.mark.skipif(
    not os.environ.get("SNOWRV_GEM5"), reason="SNOWRV_GEM5 does not name a gem5 with our extras"
)
needs_browser = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
needs_ipsec_mb = pytest.mark.skipif(
    not ipsec_mb.AVAILABLE, reason="libipsec-mb-dev is not installed (it is x86 only)"
)


def repeated(*values, when=True):
    """A case that only repeats a check, and so is left to `make test-all`."""
    return pytest.param(*values, marks=[pytest.mark.repeated] if when else [])


VLENS = [128, 256, 512, 1024]
each_vlen = pytest.mark.parametrize("vlen", [128, repeated(256), repeated(512), 1024])


def _chosen(kernels, algorithms, only):
    chosen = [
        kernel
        for kernel in kernels
        if (not algorithms or kernel.algorithm in algorithms)
        and only(kernel)
        and kernel.impl not in STUDY_ONLY
    ]
    assert chosen
    return chosen


def _kernels(algorithms, only, xlen):
    forms = (form for kernel in all_kernels() for form in kernel.forms if form.xlen == xlen)
    return _chosen([each for form in forms for each in form.each], algorithms, only)


def is_a_twin(kernel):
    """SNOW-Vi and SNOW 5G are SNOW-V's sources with another define. NIA4 is part of NCA4."""
    return kernel.algorithm in ("snowvi", "nea4", "nia4")


def each_kernel(*algorithms, only=lambda kernel: True, xlen=64, repeats=lambda kernel: False):
    """Where an implementation has several, each of them, in its form for that XLEN.

    A slow test leaves those that it `repeats` to `make test-all`.
    """
    kernels = _kernels(algorithms, only, xlen)
    cases = [repeated(each, when=repeats(each)) for each in kernels]
    return pytest.mark.parametrize("kernel", cases, ids=str)


def each_kernel_and_vlen(
    *algorithms, only=lambda kernel: True, vlens=(128, 1024), repeats=lambda kernel: False
):
    """`make test` runs a vector kernel at those `vlens`, and a scalar one once."""

    def is_repeated(kernel, vlen):
        wanted = vlens if is_vector(kernel) else vlens[:1]
        return vlen not in wanted or repeats(kernel)

    pairs = product(_kernels(algorithms, only, 64), VLENS)
    cases = [repeated(*pair, when=is_repeated(*pair)) for pair in pairs]
    return pytest.mark.parametrize(("kernel", "vlen"), cases, ids=str)


def each_implementation(*algorithms, only=lambda kernel: True):
    """One that has several kernels stands for the fastest."""
    return pytest.mark.parametrize("kernel", _chosen(all_kernels(), algorithms, only), ids=str)


def vector_file_names(kernel):
    views = catalogue().views.items()
    return [kernel.algorithm, *(name for name, (of, _) in views if of == kernel.algorithm)]


def is_vector(kernel):
    return "v" in kernel.implementation.extensions


def core_with(vlen):
    return load_core("inorder", [f"vector.vlen={vlen}"])


def assemble(body, extensions=EVERY_EXTENSION, xlen=64):
    """A program with one function, `subject`. Statements may be separated by semicolons."""
    text = f'#include "common/function.inc"\nFUNCTION subject\n{body}\nEND subject\n'
    folder = cached("test-sources", [text], lambda to: write_files(to, {"subject.S": text}))
    return build_program([folder / "subject.S"], extensions, xlen=xlen)


def on_plain_spike(program, calls, vlen, scratch, *options):
    """Runs the unmodified spike program. Returns the image, its memory afterwards, and the log."""
    image = lay_out(program, calls)
    job, signature = scratch / "job.bin", scratch / "signature"
    job.write_bytes(image.content)
    command = [*spike_command(program.extensions, vlen), *options, f"--kernel={job}"]
    command += [f"+signature={signature}", program.elf]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=True)
    memory = b"".join(bytes.fromhex(line)[::-1] for line in signature.read_text().split())
    assert len(image.content) <= len(memory)
    return image, memory, done.stderr


def snowrv_command(*arguments):
    return [sys.executable, "-m", "snowrv", *map(str, arguments)]


def in_a_process(*arguments, cwd=None, **environment):
    command, env = snowrv_command(*arguments), os.environ | environment
    return subprocess.run(command, capture_output=True, text=True, env=env, cwd=cwd, check=False)


def snowrv(*arguments, cwd=None, **environment):
    """It runs in this process, unless it has its own environment, in which to find other tools."""
    if environment:
        return in_a_process(*arguments, cwd=cwd, **environment)
    out, err = StringIO(), StringIO()
    with patch.dict(os.environ), chdir(cwd or Path.cwd()):
        workspace.read_again()
        with redirect_stdout(out), redirect_stderr(err), pytest.raises(SystemExit) as ended:
            cli.run(list(map(str, arguments)))
    return subprocess.CompletedProcess(arguments, ended.value.code, out.getvalue(), err.getvalue())


def succeeds(*arguments, **options):
    done = snowrv(*arguments, **options)
    assert done.returncode == 0, done.stderr
    return done


def edit(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new), "utf-8")
