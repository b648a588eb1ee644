"""The vector unit that we give gem5, built for the host and compared with Spike."""

import ctypes
from functools import cache
from pathlib import Path
from random import Random

import pytest
from common import repeated
from vector_trials import (
    A2,
    A3,
    A4,
    KINDS,
    Result,
    Trial,
    difference,
    on_spike,
    random_trial,
    same_text,
)

from snowrv.build.cache import cached
from snowrv.build.generate.headers import extras_digest, plugin_headers
from snowrv.build.spike import find_spike
from snowrv.build.tools import HOST_CXX, run
from snowrv.spec.isa.loading import load_isa
from snowrv.support import paths
from snowrv.support.files import write_files
from snowrv.workloads.calls import Buffer

pytestmark = pytest.mark.usefixtures("with_kinds")

MEMORY_START, FLOAT = 0x1000, 32


class Hart(ctypes.Structure):
    _fields_ = (
        *(
            (name, ctypes.c_uint64)
            for name in ("vlen", "dlen", "chaining", "vtype", "vl", "vstart", "fcsr", "vcsr")
        ),
        ("x", ctypes.c_uint64 * 64),
        ("registers", ctypes.c_void_p),
        ("memory", ctypes.c_void_p),
        ("memory_start", ctypes.c_uint64),
        ("micro_ops", ctypes.c_uint64),
        ("text", ctypes.c_char * 64),
    )


@cache
def library():
    isa, driver = load_isa(), Path(__file__).with_name("micro_ops.cpp")

    def build(folder):
        write_files(folder, plugin_headers(isa))
        spike = find_spike().library  # it carries SoftFloat, as gem5 does
        softfloat = spike.parents[1] / "include/softfloat"
        includes = [f"-I{each}" for each in (folder, paths.GEM5_MODEL, softfloat)]
        sources = [driver, *paths.GEM5_MODEL.glob("vector/*.cpp")]
        flags = ["-std=c++20", "-Wall", "-Werror", "-D_GLIBCXX_ASSERTIONS", "-shared", "-fPIC"]
        run(
            [
                HOST_CXX.path,
                *flags,
                *includes,
                *sources,
                spike,
                f"-Wl,-rpath,{spike.parent}",
                "-o",
                folder / "micro_ops.so",
            ]
        )

    return ctypes.CDLL(
        cached("test-micro-ops", [extras_digest(isa), driver], build) / "micro_ops.so"
    )


def on_host(trial, vlen, dlen, chaining=True):
    data = trial.a2.content if isinstance(trial.a2, Buffer) else b""
    registers, memory = (
        ctypes.create_string_buffer(values, len(values)) for values in (trial.registers, data)
    )
    hart = Hart(vlen, dlen, chaining, trial.vtype, trial.vl, trial.vstart, trial.fcsr, trial.vcsr)
    hart.x[A2], hart.x[A3] = MEMORY_START if data else trial.a2, trial.a3
    hart.x[FLOAT + A2], hart.x[FLOAT + A3] = hart.x[A2], hart.x[A3]
    hart.registers, hart.memory = ctypes.addressof(registers), ctypes.addressof(memory)
    hart.memory_start = MEMORY_START
    cause = library().step(ctypes.c_uint32(trial.word), ctypes.byref(hart))
    scalars = hart.fcsr, hart.vcsr, hart.x[FLOAT + A4]
    return Result(cause, hart.vl, hart.vstart, hart.x[A4], scalars, memory.raw, registers.raw), hart


@pytest.mark.parametrize("vlen", [repeated(128), 256, repeated(512), repeated(1024)])
@pytest.mark.parametrize("kind", KINDS)
def test_random_instructions_give_spikes_results_and_text(kind, vlen, tmp_path):
    random, problems, ran = Random(f"{kind} {vlen}"), [], 0
    for _ in range(3 if kind in ("zfa", "crypto", "config") else 16):
        trials = [random_trial(kind, vlen, random) for _ in range(70)]
        for trial, (spikes, text) in zip(trials, on_spike(trials, vlen, tmp_path), strict=True):
            ours, hart = on_host(trial, vlen, vlen // random.choice([1, 1, 2, 4]), ran % 2)
            problem = difference(trial, ours, spikes, text)
            if hart.text and not same_text(hart.text.decode(), text):
                problem = problem or f"is written {hart.text.decode()}"
            if problem:
                state = f"{trial.word:08x} {trial.vtype:#x} {trial.vl} {trial.vstart}"
                problems.append(f"{text} ({state}): {problem}")
            ran += ours.cause == 0
    assert problems == []
    assert ran >= 30


@pytest.mark.parametrize(
    ("word", "lmul", "vl", "dlen", "count"),
    [
        (0x2F0C0457, 4, 32, 256, 4),  # vxor.vv: one for each register
        (0x2F0C0457, 4, 9, 256, 2),  # but none past vl
        (0x2F0C0457, 4, 32, 128, 8),  # and one for each cycle of a narrower datapath
        (0x330C0457, 2, 16, 256, 4),  # vrgather.vv: the square
        (0x02066407, 2, 16, 256, 2),  # vle32.v
        (0x0AD66407, 1, 8, 256, 8 + 1),  # vlse32.v: each element, and their assembly
        (0x030C245B, 2, 16, 256, 2),  # snow.v3gfsm.vv
    ],
)
def test_the_number_of_micro_ops(word, lmul, vl, dlen, count):
    trial = Trial(word, 0x10 | lmul.bit_length() - 1, vl, 0, bytes(1024), Buffer("", bytes(256)), 8)
    result, hart = on_host(trial, 256, dlen)
    assert (result.cause, hart.micro_ops) == (0, count)
