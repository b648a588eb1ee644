"""The patched LLVM: the series' own lit tests, and its agreement with the macros and Spike."""

import re
import shutil
import subprocess
import sys
from pathlib import Path
from random import Random

import pytest
from common import EVERY_EXTENSION, assemble, in_a_process, needs_llvm, on_plain_spike

from snowrv.build.generate.intrinsics import immediate_values
from snowrv.build.generate.llvm_patches import patch_series
from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import LLVM_CONFIG, run
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths
from snowrv.workloads.calls import Call

pytestmark = needs_llvm

LIT_TESTS = {path: text for patch in patch_series(load_isa()) for path, text in patch.tests.items()}
FEATURES = "--mattr=" + ",".join(f"+{name}" for name in EVERY_EXTENSION)


def tool(name):
    return Path(find_patched_clang().path).with_name(name)


def lit(folder, name, text):
    stock = Path(run([LLVM_CONFIG.path, "--prefix"]).strip())  # for lit, FileCheck and not
    (folder / name).write_text(text, "utf-8")
    shutil.copy(paths.LLVM_PATCH / "lit.cfg.py", folder)
    command = [sys.executable, stock / "build/utils/lit/lit.py", "-v", folder]
    command.append(f"-Dpath={tool('llc').parent}:{stock / 'bin'}")
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.mark.parametrize("path", LIT_TESTS)
def test_lit(path, tmp_path):
    done = lit(tmp_path, Path(path).name, LIT_TESTS[path])
    assert re.search(r"Passed: 1\b", done.stdout), done.stdout + done.stderr


def test_lit_fails_on_a_wrong_encoding(tmp_path):
    text = LIT_TESTS["llvm/test/MC/RISCV/rvv/xsnow.s"].replace("[0x0b,", "[0x2b,", 1)
    assert "Failed: 1" in lit(tmp_path, "xsnow.s", text).stdout


def random_registers(instruction, random):
    """All different, and none that the caller needs back."""
    vectors, scalars = random.sample(range(2, 32, 2), 3), random.sample(range(10, 18), 3)
    return {
        register.name: (scalars if register.place == "integer" else vectors).pop()
        for register in instruction.registers
    }


def test_llvm_the_macros_and_spike_agree_on_bytes_and_text(tmp_path):
    random = Random(0)
    uses = [
        (instruction, random_registers(instruction, random) | values, masked)
        for instruction in load_isa().instructions
        for values in immediate_values(instruction, most=4) * 4
        for masked in {False, instruction.spec.maskable}
    ]
    lines = [use.text(operands, masked) for use, operands, masked in uses]
    settings = [f"vsetvli t0, zero, e{use.element_bits}, m2, ta, ma" for use, *_ in uses]
    source = "\n".join(line for pair in zip(settings, lines, strict=True) for line in pair)
    listing = run([tool("llvm-mc"), "-triple=riscv64", FEATURES, "-show-encoding"], stdin=source)
    from_llvm = bytes(int(byte, 16) for byte in re.findall(r"0x(\w\w)", listing))

    program = assemble(f"{source}\nret")
    start = program.symbols["subject"] - program.text.start
    assert program.segments[program.text.start][start : start + 8 * len(lines)] == from_llvm

    _, _, log = on_plain_spike(program, [Call("subject", [])], 128, tmp_path, "-l")
    disassembly = run(
        [tool("llvm-objdump"), "-d", "--no-print-imm-hex", FEATURES, program.elf]
    ).replace("\t", " ")
    custom = rf"\b(?:{'|'.join(load_isa().vendors)})\.\w.*, .*"
    assert re.findall(custom, log) == re.findall(custom, disassembly) == lines


def mca_cycles(body, sew=32):
    source = f"vsetvli a0, zero, e{sew}, m1, ta, ma\n{body.replace(';', chr(10)) * 100}"
    options = ["-mtriple=riscv64", "-mcpu=snow-inorder", "-iterations=1"]
    return int(
        re.search(r"Total Cycles: +(\d+)", run([tool("llvm-mca"), *options], stdin=source))[1]
    )


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("snow.v3gfsm.vv v8, v8, v9;", 10),
        ("snow.v3glfsr.vv v8, v1, v2; snow.v3glfsr.vv v9, v1, v2; vxor.vv v10, v1, v2;", 3),
        ("snow.vsvinit.vv v8, v1, v2, 0;", 2),
        ("snow.vclmul16.vv v8, v8, v9; vxor.vv v8, v8, v9;", 2 + 2),
        ("vle32.v v8, (a1); vmv.x.s a1, v8;", 4 + 3),
        ("ld a1, 0(a1); mul a1, a1, a1;", 3 + 3),
        ("vlse32.v v8, (a1), a2;", 8),
        ("snow.s2word a1, a1, a2;", 2),
        ("add a1, a1, a1; add a2, a2, a2;", 1),
    ],
)
def test_llvm_mca_gives_the_cycles_worked_out_on_paper(body, cycles):
    assert mca_cycles(body) == pytest.approx(100 * cycles, abs=15)  # for vsetvli, and the drain


def test_llvm_mca_times_an_instruction_whose_elements_are_bytes():
    assert mca_cycles("snow.v3ghash.vv v8, v1, v2;", sew=8) == pytest.approx(100 * 3, abs=15)


def test_cc_is_clang_with_its_own_arguments_and_status(tmp_path):
    source = tmp_path / "a file.c"
    source.write_text(
        "#include <riscv_snow.h>\n"
        "vuint32m1_t _start(vuint32m1_t x, size_t vl) {"
        " return __riscv_snow_vshuffle_v_u32m1(x, vl); }"
    )
    elf = tmp_path / "a.elf"
    assert (
        in_a_process(
            "cc", "-march=rv64gc_xsnowsdr", "-nostdlib", "-o", elf, "--", source
        ).returncode
        == 0
    )
    assert "snow.vshuffle.v" in run([tool("llvm-objdump"), "-d", elf])
    refused = in_a_process("cc", "-march=rv64gcv", "-S", source, "-o", "-")
    assert refused.returncode == 1
    assert "requires target feature 'xsnowsdr'" in refused.stderr
    assert "clang LLVM compiler" in in_a_process("cc", "--help").stdout


def test_a_users_own_build_can_be_named(tmp_path):
    own = tmp_path / "own build"
    own.symlink_to(find_patched_clang().prefix)
    done = in_a_process("cc", "--version", SNOWRV_LLVM=str(own), SNOWRV_CACHE=str(tmp_path))
    assert "clang version 19.1.7" in done.stdout
