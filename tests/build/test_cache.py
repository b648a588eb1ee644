"""An entry is built again whenever anything that went into it has changed."""

import json
import time

import pytest
from common import edit, snowrv, succeeds

from snowrv.build.cache import cached
from snowrv.build.kernels import build_kernel
from snowrv.workloads.catalogue import find_kernel


def test_the_cache_follows_content_and_keeps_no_failed_build(tmp_path, monkeypatch):
    monkeypatch.setenv("SNOWRV_CACHE", str(tmp_path / "cache"))
    source, builds = tmp_path / "source", []

    def fail(folder):
        (folder / "half").touch()
        raise KeyboardInterrupt

    source.write_text("one")
    with pytest.raises(KeyboardInterrupt):
        cached("kind", [source], fail)
    first = cached("kind", [source], builds.append)
    assert list(first.iterdir()) == []
    source.write_text("two")
    assert cached("kind", [source], builds.append) != first
    source.write_text("one")
    assert cached("kind", [source], builds.append) == first
    assert len(builds) == 2


def test_a_file_that_is_edited_during_a_build_is_read_again(tmp_path, monkeypatch):
    monkeypatch.setenv("SNOWRV_CACHE", str(tmp_path / "cache"))
    source = tmp_path / "source"
    source.write_text("old")

    def build(folder):
        (folder / "copy").write_text(text := source.read_text())
        if text == "old":
            time.sleep(0.05)  # for the file system's coarse clock
            source.write_text("new")
        return [source]

    assert (cached("kind", [], build) / "copy").read_text() == "new"


def instructions(*options):
    done = succeeds("run", "speck", "--impl=rvv", "--bytes=8", "--json", *options)
    return json.loads(done.stdout)["instructions"]


def padded_with(own, statement):
    start = "  uint32_t keys[ROUNDS];\n"
    edit(own / "kernels/speck.c", start, f"{start}{statement}\n")


def nops(count):
    return f'__asm__ volatile(".rept {count}; nop; .endr");\n'


@pytest.mark.parametrize("name", ["pad.def", "pad.hpp", "../common.h", "my pads/#1 $.x", "../pad"])
def test_an_edit_to_any_included_file_rebuilds(own, name):
    (own / "kernels/my pads").mkdir()
    padded_with(own, f'#include "{name}"')
    (own / "kernels" / name).write_text(nops(10))
    before = instructions()
    (own / "kernels" / name).write_text(nops(17))
    assert instructions() == before + 7


@pytest.mark.parametrize(("directive", "nop"), [(".include", b"nop\n"), (".incbin", b"\x13\0\0\0")])
def test_so_does_one_to_a_file_that_the_assembler_reads(own, directive, nop):
    padded_with(own, f'__asm__ volatile("{directive} \\"../pad.txt\\"");')
    (own / "pad.txt").write_bytes(nop * 10)
    before = instructions()
    (own / "pad.txt").write_bytes(nop * 17)
    assert instructions() == before + 7


def test_so_does_one_to_a_file_that_a_flag_includes(own, tmp_path):
    padded_with(own, "PAD")
    option = f"--compiler=clang -include {tmp_path / 'pad'}"
    (tmp_path / "pad").write_text(f"#define PAD {nops(10)}")
    before = instructions(option)
    (tmp_path / "pad").write_text(f"#define PAD {nops(17)}")
    assert instructions(option) == before + 7


def test_so_does_a_new_file(own):
    padded_with(own, '#if __has_include("pad.def")\n#include "pad.def"\n#endif')
    nothing = nops(0)
    edit(own / "kernels/speck.c", "#endif\n  expand", f"#else\n{nothing}#endif\n  expand")
    before = instructions()
    (own / "kernels/pad.def").write_text(nops(7))
    assert instructions() == before + 7


def test_a_generated_header_follows_the_python_that_writes_it(own):
    padded_with(own, '#include "pad.h"')
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write('[generated]\n"pad.h" = "pad.py:header"\n')
    (own / "kernels/pad.py").write_text("from text import TEXT\ndef header():\n    return TEXT\n")
    (own / "kernels/text.py").write_text(f"TEXT = {nops(10)!r}")
    before = instructions()
    (own / "kernels/text.py").write_text(f"TEXT = {nops(17)!r}")
    assert instructions() == before + 7


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("--target=riscv32", "cannot take --target=riscv32: a core's xlen chooses"),
        ("-target riscv32-unknown-elf", "a core's xlen chooses"),
        ("-m32", "a core's xlen chooses"),
        ("-march=rv32gc -mabi=ilp32d", "the core's xlen is 64"),
        ("-fuse-ld=bfd", "the linker is fixed"),
        ("-S", "must get a program"),
        ("@flags.txt", "give the file's flags"),
        ("-fschedule-insns", "-fschedule-insns"),  # which clang would ignore
    ],
)
def test_a_flag_that_would_not_be_honoured_is_refused(flags, message):
    done = snowrv("run", "uea2", "--impl=tables", f"--compiler=clang {flags}")
    assert (done.returncode, message in done.stderr) == (2, True), done.stderr


def test_a_named_processor_sets_the_tuning():
    def code(flags):
        return build_kernel(find_kernel("snowv", "reference"), f"clang {flags}").segments

    assert code("-mcpu=rocket-rv64") == code("-mtune=rocket-rv64") != code("--target=riscv64")
