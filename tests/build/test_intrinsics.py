"""<riscv_snow.h> and the kernels written with it, run on Spike."""

import re
from pathlib import Path
from random import Random

import pytest
from common import (
    DATA,
    PUBLISHED,
    VLENS,
    core_with,
    each_kernel,
    every_extension,
    needs_llvm,
    repeated,
    vector_file_names,
)
from instruction_models import MODELS, computed, packed, unpacked

from snowrv.build.generate.intrinsics import forms, immediate_values, shapes
from snowrv.build.kernels import build_program
from snowrv.build.llvm.find import find_patched_clang
from snowrv.build.tools import run
from snowrv.measure.known_answers import check_file, first_problems
from snowrv.measure.leakage import timing_verdict
from snowrv.measure.point import Point
from snowrv.measure.timed_call import measure, run_checked
from snowrv.measure.warm_up import plan_calls
from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.workloads.calls import PLACEMENTS, Buffer, Call, Placement
from snowrv.workloads.catalogue import find_kernel, find_workload
from snowrv.workloads.programs import whole_program
from snowrv.workloads.vectors import load_vectors


def is_in_c(kernel):
    return kernel.impl.endswith("-c")


each_c_kernel = each_kernel(only=is_in_c, repeats=lambda kernel: kernel.algorithm != "uea2")
VLEN = 1024  # at which the least LMUL of each SEW holds a group


def c_function(name, form, shape, immediates):
    """Applies the intrinsic to vl elements, and stores `stored` of the result."""
    arguments = [parameter.split()[-1] for parameter in form.parameters(shape)]
    instruction, sew = form.instruction, form.instruction.element_bits
    load, element = f"__riscv_vle{sew}_v_u{sew}", f"uint{sew}_t"
    loaded = {field: f"{load}{shape.lmul}({field}, stored)" for field in ("vd", "vs2", "vs1")}
    loaded |= {"vm": f"__riscv_vlm_v_b{shape.mask_ratio}(vm, vl)", "rs1": "*vs1"}
    for first in instruction.in_place("first"):
        loaded["vs2"] = f"{load}{shape.of(first).lmul}(vs2, {instruction.group_size})"
    call = ", ".join(str((loaded | immediates).get(argument, argument)) for argument in arguments)
    return (
        f"void {name}({element}* vd, {element}* vs2, {element}* vs1, uint8_t* vm, size_t vl, "
        f"size_t stored) {{ __riscv_vse{sew}(vd, {form.name(shape)}({call}), stored); }}"
    )


def c_call(name, form, shape, immediates, random):
    instruction, sew = form.instruction, form.instruction.element_bits
    most, size = shape.lanes * VLEN // 64, instruction.group_size
    vl = size * random.randint(1, most // size)
    stored = most if form.keeps_tail else vl
    data = {name: random.randbytes(most * sew // 8) for name in ("vd", "vs2", "vs1")}
    # An inactive element is only defined if it is kept.
    mask = random.getrandbits(most) if form.keeps_inactive else (1 << most) - 1
    elements = {name: unpacked(content, sew) for name, content in data.items()}
    elements["rs1"], result = elements["vs1"][:1], list(elements["vd"])
    for at in (at for at in range(0, vl, size) if mask >> at & 1):
        sources = {
            bits.name: elements[bits.name][at if bits.place == "vector" else 0 :][:size]
            for bits in instruction.sources
        }
        result[at : at + size] = computed(instruction, sources | immediates)
    buffers = [Buffer(name, data["vd"], True, packed(result, sew))]
    buffers += [
        Buffer(name, operand)
        for operand in (data["vs2"], data["vs1"], mask.to_bytes(VLEN // 8, "little"))
    ]
    return Call(name, [*buffers, vl, stored])


@pytest.fixture(params=["clang", pytest.param("snow-clang", marks=needs_llvm)])
def compiler(request):
    """The stock one needs no building, and so it can try every kind of operand."""
    if request.param == "clang":
        request.getfixturevalue("with_kinds")
    return request.param


@pytest.mark.parametrize("level", ["-O0", repeated("-O2")])
def test_every_vector_function_computes_its_instruction(compiler, level, tmp_path):
    cases = [
        (form, shape, immediates)
        for instruction in load_isa().instructions
        if instruction.is_vector and instruction.mnemonic in MODELS
        for form in forms(instruction)
        for shape in shapes(instruction)
        if shape.lanes * VLEN // 64 >= instruction.group_size
        for immediates in immediate_values(instruction, most=4)[0 if shape.lmul == "m1" else -1 :]
    ]
    source, random = tmp_path / "each.c", Random(0)
    functions = [c_function(f"f{index}", *case) for index, case in enumerate(cases)]
    source.write_text(
        "\n".join([*(f"#include <riscv_{name}.h>" for name in load_isa().vendors), *functions])
    )
    program = build_program([source], every_extension(), f"{compiler} {level} -w")
    calls = [c_call(f"f{index}", *case, random) for index, case in enumerate(cases)]
    outcome = simulator().run(program, core_with(VLEN), calls, 1)
    assert (outcome.fault, list(outcome.mismatches())) == (None, [])


@pytest.mark.parametrize("core", ["inorder", "cv32e40x"])
@pytest.mark.parametrize("level", ["-O0", "-O2"])
def test_every_scalar_function_computes_its_instruction(compiler, level, core, tmp_path):
    """Without vectors."""
    core, random, isa = load_core(core), Random(0), load_isa()
    instructions = [
        instruction
        for instruction in isa.instructions
        if not instruction.is_vector and core.settings.xlen in instruction.xlens
        if instruction.mnemonic in MODELS
    ]
    functions, calls = [f"#include <riscv_{vendor}.h>" for vendor in isa.vendors], []
    for instruction in instructions:
        for immediates in immediate_values(instruction, most=4):
            name, bits = f"f{len(calls)}", instruction.element_bits
            sources = {each.name: [random.getrandbits(bits)] for each in instruction.sources}
            arguments = [
                *(f"x[{at}]" for at in range(len(sources))),
                *map(str, immediates.values()),
            ]
            call = f"__riscv_{instruction.vendor}_{instruction.function}({', '.join(arguments)})"
            functions.append(f"void {name}(uint{bits}_t* x, uint64_t* y) {{ *y = {call}; }}")
            given = packed([value for (value,) in sources.values()], bits)
            wanted = packed(computed(instruction, sources | immediates), 64)
            calls.append(Call(name, [Buffer("x", given), Buffer("y", bytes(8), True, wanted)]))
    (source := tmp_path / "each.c").write_text("\n".join(functions))
    extensions = sorted({instruction.extension.name.lower() for instruction in instructions})
    program = build_program([source], extensions, f"{compiler} {level}", xlen=core.settings.xlen)
    outcome = simulator().run(program, core, calls, 1)
    assert (outcome.fault, list(outcome.mismatches())) == (None, [])


@needs_llvm
@pytest.mark.parametrize(
    ("level", "vlens"),
    [("-O2", [128, 1024]), *(repeated(f"-O{n}", VLENS) for n in (0, 2, 3))],
    ids=str,
)
@each_c_kernel
def test_kernels_at_each_level(kernel, level, vlens):
    compiler, random = f"snow-clang {level}", Random(level)
    names = vector_file_names(kernel)
    files = [DATA / f"vectors/{kernel.algorithm}.json"]
    files += [PUBLISHED / f"{name}.json" for name in names if PUBLISHED.is_dir()]
    kind = find_workload(kernel.algorithm)
    trials = [
        kind.sample(random, size).calls(placement)
        for size in range(0, 700, 29)
        for placement in PLACEMENTS
    ]
    trials.append(
        [kind.batch_call([kind.sample(random, 300).arguments(Placement()) for _ in range(9)])]
    )
    for core in map(core_with, vlens):
        for file in files:
            assert check_file(load_vectors(file), kernel, core, compiler).failures == []
        assert set(first_problems(kernel, core, trials, compiler)) == {None}


@needs_llvm
@each_c_kernel
def test_the_patched_compiler_keeps_them_constant_time(kernel):
    assert timing_verdict(kernel, core_with(256), "snow-clang").constant_time


@needs_llvm
@pytest.mark.parametrize("core", ["inorder", "sdr"])
@each_c_kernel
def test_they_come_within_a_tenth_of_the_assembly(kernel, core):
    def cycles(kernel, compiler):
        return measure(Point(kernel, load_core(core), 16384, compiler=compiler)).cycles

    impl = kernel.impl.removesuffix("-c")
    if impl == "sdr" and kernel.algorithm.startswith("snowv"):
        impl = "sdr:slides"  # whose method the C has
    assembly = find_kernel(kernel.algorithm, impl)
    best = min(cycles(assembly, compiler) for compiler in ("clang", "snow-clang"))
    assert cycles(kernel, "snow-clang") <= 1.1 * best


def redundant_vsetvli(point):
    """Those in hot loops that repeat the last setting, or that no vector instruction uses."""
    outcome = run_checked(point.kernel, point.core, plan_calls(point), point.compiler)
    objdump = Path(find_patched_clang().path).with_name("llvm-objdump")
    listing = run([objdump, "-d", "--no-show-raw-insn", outcome.program.elf])
    text = {int(pc, 16): rest for pc, rest in re.findall(r"(?m)^ *(\w+):\s+\S+\t?(.*)", listing)}
    sites = [site for site in outcome.report.calls[-1].profile if site.count >= 16]
    assert any(site.instruction_class.startswith(("vector.", "snow.")) for site in sites)

    found, setting, used, previous = [], None, True, None
    for site in sorted(sites, key=lambda site: site.pc):
        if (
            previous is None
            or site.pc > previous.pc + 4
            or previous.instruction_class in ("branch", "jump")
        ):
            setting, used = None, True
        if site.instruction_class == "vector.config":
            if text[site.pc] == setting or not used:
                found.append(site.pc)
            setting, used = text[site.pc], False
        elif site.instruction_class.startswith(("vector.", "snow.")):
            used = True
        previous = site
    return found


@needs_llvm
@each_c_kernel
def test_no_inner_loop_has_a_redundant_vsetvli(kernel):
    point = Point(kernel, load_core("inorder"), 16384, compiler="snow-clang")
    assert redundant_vsetvli(point) == []


@needs_llvm
def test_a_repeated_vsetvli_and_an_unused_one_would_be_found(tmp_path):
    words, halves = (f"vsetvli zero, a0, e{bits}, m1, ta, ma" for bits in (32, 16))
    body = [words, "vmv.v.i v1, 0", words, "vmv.v.i v2, 0", halves, words, "vmv.v.i v3, 0"]
    loop = ["main: li a0, 20", "1:", *body, "addi a0, a0, -1", "bnez a0, 1b", "ret"]
    (source := tmp_path / "loop.S").write_text("\n".join([".globl main", *loop, ""]))
    core = load_core("inorder")
    assert len(redundant_vsetvli(Point(whole_program([source], core), core))) == 2
