"""The timing table against Spike's list of instructions, LLVM's disassembler, and llvm-mca."""

import json
import re
import shutil
from functools import cache
from pathlib import Path

import pytest
from bracex import expand
from common import assemble, edit, in_a_process, needs_llvm
from test_cycle_model import E32, cycles_each

from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import run
from snowrv.sim.decoding import decode_table, standard_encodings
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.spec.timing import timing_classes
from snowrv.support import paths
from snowrv.workloads.calls import Buffer, Call, Window

LEFT_OUT = {
    "privileged": r"[dms]n?ret|wfi|ecall|(c\.)?ebreak|sctrclr|[hs](fence|inval).*|h[ls]v.*|ssamo.*",
    "RV32 only": r"aes32.*|sha512(sig.[hl]|sum.r)|(un)?zip|fmv[hp].*|rev8\.rv32",
    "experimental in clang 19, under a name that Spike refuses": r"amocas.*|.*\.(aq|rl)",
    "not beside D": r"cm\..*",
    "quad precision": r"f.*\.q(\..*)?|f[ls]q",
    "not ratified": r"b(eq|ne)i|xperm(16|32)|v.*dot.*|v(w?abd|abs|pair|(un)?zip).*|vfext.*"
    r"|vfncvt.*(\.q|sat.*)",
}
EXTENSIONS = expand(
    "{v,zb{a,b,c,s,kb,kx},zc{b,mop},zi{cond,mop,cbom,cboz},zk{nd,ne,nh,sed,sh},zf{a,h,bfmin},"
    "za{bha,wrs},zv{bb,bc,kg,kned,knhb,ksed,ksh,fh,fbfwma}}"
)
FEATURES = ",".join(f"+{name}" for name in EXTENSIONS)
STANDARD = [row for row in decode_table(load_isa()) if row.timing_class in timing_classes()]


def row_for(word):
    return next((row for row in decode_table(load_isa()) if word & row.mask == row.match), None)


def test_every_instruction_of_spikes_has_a_class_or_a_reason():
    left_out = {name for name, (match, _) in standard_encodings().items() if not row_for(match)}
    assert [name for name in left_out if not re.fullmatch("|".join(LEFT_OUT.values()), name)] == []
    assert len(standard_encodings()) - len(left_out) > 800


def test_each_name_is_one_of_spikes_and_has_one_row():
    rows = (row for timing in timing_classes().values() for row in timing.rows)
    names = [name for row in rows for name in row.names]
    on_rv32 = [row for row in decode_table(load_isa(), 32) if row.timing_class in timing_classes()]
    assert sorted(names) == sorted({row.name for row in on_rv32})
    assert len({(row.match, row.mask) for row in STANDARD}) == len(STANDARD)


def word_of(row):
    """With another register in each field that is free, and no mask."""
    if row.name.startswith("fence"):  # its other fields are reserved
        return row.match
    if row.match & 3 != 3:
        return row.match | (12 << 7 | 13 << 2) & ~row.mask
    registers = row.operands.results + row.operands.sources
    is_vector = any(register.span != "scalar" for register in registers)
    third_source = 3 << 27 if row.match & 0x73 == 0x43 else 0
    return row.match | (third_source | is_vector << 25 | 8 << 20 | 24 << 15 | 16 << 7) & ~row.mask


@cache
def disassembled():
    """Each row's text, by LLVM, which shares nothing with the table."""
    command = [
        "llvm-mc-19",
        "-triple=riscv64",
        f"-mattr=+m,+a,+d,+c,{FEATURES}",
        "-M=no-aliases",
        "-M=numeric",
        "--disassemble",
    ]
    words = [word_of(row).to_bytes(4 if row.match & 3 == 3 else 2, "little") for row in STANDARD]
    listing = run(command, stdin="\n".join(" ".join(map(hex, word)) for word in words))
    return dict(
        zip(STANDARD, (" ".join(line.split()) for line in listing.splitlines()[1:]), strict=True)
    )


def test_each_row_names_the_registers_that_llvm_disassembles():
    wrong = []
    for row, text in disassembled().items():
        word, named = word_of(row), set()
        for register in row.operands.results + row.operands.sources:
            number = register.base + word // (1 << register.low) % (1 << register.width)
            named.add(
                f"v{number}" if register.span != "scalar" else f"{'xf'[number // 32]}{number % 32}"
            )
        unread = "mop" in text or text.startswith("c.jalr")  # ra is implied
        if named - {"x0"} != set(re.findall(r"\b[xfv]\d+\b", text)) - {"x0"} and not unread:
            wrong.append((text, named))
    assert wrong == []


# The base is s8, the stride s0 and the indices v8. A compressed one uses a2, a3 or the stack.
ALONE = """
.globl row{index}, at{index}
row{index}: mv t3, s8; mv t4, s0; mv t5, sp; mv s8, a0; li s0, 0; addi sp, sp, -512
    vsetvli t6, zero, e{sew}, m2, ta, ma; vmv.v.i v8, 0; vmv.v.i v10, 0; vmv4r.v v12, v8
at{index}: .insn {word:#x}
    mv s8, t3; mv s0, t4; mv sp, t5; ret
"""
STRAIGHT = [row for row in STANDARD if row.timing_class not in ("branch", "jump")]


def latencies_at(sew, rows):
    """Of those that are legal at that width."""
    texts = (ALONE.format(index=i, sew=sew, word=word_of(row)) for i, row in enumerate(rows))
    program, memory = assemble("".join(texts), EXTENSIONS), Buffer("memory", bytes(4096), True)
    waiting = list(enumerate(rows))
    while waiting:
        calls = [
            Call(f"row{index}", [memory] * 6, traced=Window(program.symbols[f"at{index}"], 0, 1))
            for index, _ in waiting
        ]
        reports = simulator().run(program, load_core("inorder"), calls, 1).report.calls
        for (_, row), report in zip(waiting, reports, strict=False):
            yield row, (sew, report.trace[0].ready - report.trace[0].issue)
        waiting = waiting[len(reports) + 1 :]


@cache
def on_the_model():
    """For each row, a width at which it runs with LMUL 2, and its latency there."""
    found = {}
    for sew in (32, 64, 16):
        found |= latencies_at(sew, [row for row in STRAIGHT if row not in found])
    return found


def test_every_instruction_runs_on_the_model():
    assert [disassembled()[row] for row in STRAIGHT if row not in on_the_model()] == []


def mca_latencies(pairs):
    """Of each instruction, after its own vsetvli."""
    mca = Path(find_patched_clang().path).with_name("llvm-mca")
    source = "".join(f"vsetvli t6, zero, {vtype}, ta, ma\n{text}\n" for vtype, text in pairs)
    options = ["-mtriple=riscv64", "-mcpu=snow-inorder", f"-mattr={FEATURES}", "-iterations=1"]
    report = run([mca, *options, "-resource-pressure=0"], stdin=source)
    return list(map(int, re.findall(r"(?m)^ \d+ +(\d+) +\d+\.\d\d ", report)[1::2]))


@needs_llvm
def test_llvm_mca_gives_every_instruction_the_models_latency():
    of_unknown_width = r"vle\d+ff|v[ls][uo]xei|vfncvtbf16"  # as docs/llvm.md says
    known = {
        row: ours
        for row, ours in on_the_model().items()
        if not re.match(of_unknown_width, row.name)
    }
    pairs = [(f"e{sew}, m2", disassembled()[row]) for row, (sew, _) in known.items()]
    both = zip(known.items(), mca_latencies(pairs), strict=True)
    assert [(row.name, ours, theirs) for (row, (_, ours)), theirs in both if ours != theirs] == []


@needs_llvm
def test_it_charges_a_move_of_one_element_by_lmul_too():
    # Eight cycles in the unit, and then two more or one.
    assert mca_latencies([("e32, m8", "vmv.x.s a0, v8"), ("e32, m8", "vmv.s.x v8, a0")]) == [10, 9]


@pytest.mark.parametrize(
    ("setup", "body", "cycles", "on_sdr"),
    [
        ("", "bseti t0, t0, 3", 1, 1),
        ("", "czero.eqz t0, t0, t1", 1, 1),
        ("", "aes64esm t0, t0, t1", 2, 1),
        ("", "fmadd.d f0, f1, f2, f0", 3, 1),
        ("", "fcvt.d.l f0, t0; fcvt.l.d t0, f0", 6, 2),
        ("", "fdiv.s f0, f0, f1", 20, 1),
        ("", "amoadd.d t0, zero, (a0); add a0, a0, t0", 4, 2),
        ("", "fence", 1, 1),
        ("", "csrrw t0, fflags, t0", 1, 1),
        (E32, "vdivu.vv v1, v1, v2", 20, 1),
        (E32, "vfmacc.vv v1, v2, v3", 3, 1),
        (E32, "vsha2ms.vv v1, v2, v3", 4, 1),
        ("vsetvli t6, zero, e32, m8, ta, ma", "vmv.x.s t0, v8", 8, 8),
    ],
)
def test_a_class_that_a_core_leaves_out_is_like_another(setup, body, cycles, on_sdr):
    assert cycles_each(body, setup, extensions=EXTENSIONS) == cycles
    assert cycles_each(body, setup, "sdr", extensions=EXTENSIONS) == on_sdr


def test_a_core_may_state_it():
    assert cycles_each("fadd.d f0, f0, f1", overrides=["latency.float=5"]) == 5
    assert cycles_each("fadd.d f0, f0, f1", overrides=["latency.multiply=4"]) == 4


def test_a_new_class_is_one_edit(tmp_path, own):
    package = shutil.copytree(paths.PACKAGE, tmp_path / "snowrv")
    for folder in ("spike-ext", "gem5-model", "llvm-patch", "kernels", "experiments"):
        package.with_name(folder).symlink_to(paths.ROOT / folder)
    table = shutil.copytree(paths.ISA_SPEC, tmp_path / "isa-spec") / "timing.toml"
    row = '["rd <- rs1 rs2", "mul{,w,h,hu,hsu}", "IMul{,32}"]'
    edit(table, f"  {row},\n", "")
    with table.open("a") as file:
        file.write(f'[classes.wide]\nunit = "branch"\nlike = "multiply"\nrows = [{row}]\n')

    arguments = ["micro", "--impl=multiply_chain", "--set=latency.wide=7", "--json"]
    record = json.loads(in_a_process("run", *arguments, cwd=tmp_path).stdout)
    assert (record["mix"]["wide"], record["cycles"] // 2048) == (2048, 7)
    assert in_a_process("generate", "--workspace", own, cwd=tmp_path).returncode == 0
    patch = (own / "build/generated/llvm-patch/0003-scheduling.patch").read_text()
    assert '["IMul", "IMul32"],\n+    SnowBranchUnit, 3' in patch
