"""Workloads that are not ciphers: typed arrays, sizes, results and references in C."""

import json

import pytest
from common import edit, needs_gem5, snowrv, succeeds

from snowrv import api
from snowrv.errors import BadInputError

MANIFEST = """
[algorithms.butterflies]
sources.tables = ["numbers.c"]
interface.reference = ["plain.c", "reduce.c"]
interface.arguments = ["a: inout i16[256] -1664..1664", "zeta: i16 1..3328"]

[algorithms.dot]
sources.tables = ["numbers.c"]
interface.reference = ["plain.c", "reduce.c"]
interface.arguments = ["sum: return f32", "a: in f32[n]", "b: in f32[n] 0..2.5", "n: size"]
interface.timed_sizes.n = 100
interface.tolerance = { relative = 1e-5, absolute = 1e-5 }

[algorithms.matmul]
sources.tables = ["numbers.c"]
interface.reference = "maths.py:matmul"
interface.arguments = [
    "c: out i32[m * n]", "a: in i8[m * k]", "b: in i8[k * n]", "m: size", "k: size", "n: size",
]
interface.timed_sizes = { m = 4, k = 5, n = 6 }
interface.elements = "m * k * n"

[algorithms.axpy]
sources.tables = ["numbers.c"]
interface.reference = "maths.py:axpy"
interface.arguments = [
    "alpha: f32 1..2", "x: in f32[8]", "beta: f64", "y: inout f64[8]", "seen: return i64",
    "by: i32",
]
interface.tolerance.absolute = 1e-12

[algorithms.swap]
sources.tables = ["numbers.c"]
interface.reference = "numbers.c"
interface.arguments = ["input: in[2]", "output: out[2]"]
"""
KERNELS = """#include <stddef.h>
#include <stdint.h>
void butterflies(int16_t* a, int16_t zeta) {
  for (int i = 0; i < 128; ++i) {
    const int16_t t = a[i + 128] * zeta % 3329;
    a[i + 128] = a[i] - t, a[i] += t;
  }
}
float dot(const float* a, const float* b, size_t n) {
  float sum = 0;
  while (n--) sum += a[n] * b[n];
  return sum;
}
void matmul(int32_t* c, const int8_t* a, const int8_t* b, size_t m, size_t k, size_t n) {
  for (size_t at = 0; at < m * n; ++at) {
    c[at] = 0;
    for (size_t i = 0; i < k; ++i) c[at] += a[at / n * k + i] * b[i * n + at % n];
  }
}
int64_t axpy(float alpha, const float* x, double beta, double* y, int32_t by) {
  for (int i = 0; i < 8; ++i) y[i] = (double)alpha * x[i] + beta * y[i];
  return by * 1000LL;
}
void swap(const uint8_t* in, uint8_t* out) { out[0] = in[1], out[1] = in[0]; }
"""
PLAIN = """#include <stddef.h>
#include "reduce.h"
void butterflies(short* a, short zeta) {
  for (int i = 0; i < 128; ++i) {
    const int low = a[i], t = reduce(a[i + 128] * zeta);
    a[i] = low + t, a[i + 128] = low - t;
  }
}
float dot(const float* a, const float* b, size_t n) {
  double sum = 0;
  for (size_t i = 0; i < n; ++i) sum += (double)a[i] * b[i];
  return sum;
}
"""
PYTHON = """import numpy as np
def matmul(a, b, m, k, n):
    return np.reshape(a, (m, k)) @ np.reshape(b, (k, n))
def axpy(alpha, x, beta, y, by):
    return [alpha * p + beta * q for p, q in zip(x, y)], 1000 * by
"""
FILES = {"numbers.c": KERNELS, "plain.c": PLAIN, "maths.py": PYTHON}
FILES["reduce.h"] = "#define Q 3329\nint reduce(int);"
FILES["reduce.c"] = '#include "reduce.h"\nint reduce(int x) { return x % Q; }'
NAMES = ["butterflies", "dot", "matmul", "axpy", "swap"]


@pytest.fixture(autouse=True)
def kernels(own):
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write(MANIFEST)
    for name, text in FILES.items():
        (own / "kernels" / name).write_text(text)
    return own / "kernels"


def record(name, *options):
    return json.loads(succeeds("run", name, "--impl=tables", "--json", *options).stdout)


def failure(status, name, *options):
    done = snowrv("run", name, "--impl=tables", *options)
    assert done.returncode == status, done.stderr
    return " ".join(done.stderr.split())


@pytest.mark.parametrize(
    "options",
    [
        ["--cold"],
        ["--core=x60", "--compiler=gcc"],
        ["--core=cv32e40x", "--sim=rtl"],
        pytest.param(["--core=ooo", "--sim=gem5"], marks=needs_gem5),
    ],
)
def test_each_runs_and_is_checked(options):
    assert all(record(name, *options)["verified"] for name in NAMES)


def test_rates_are_for_each_call_and_element():
    found = record("matmul", "--size=m=2,n=3", "--streams=4")
    assert (found["size"], found["cycles_per_byte"]) == ("m=2,k=5,n=3", None)
    assert found["cycles_per_call"] == found["cycles"] / 4
    assert found["cycles_per_element"] == pytest.approx(found["cycles"] / (4 * 2 * 5 * 3))
    assert found["calls_per_s"] == pytest.approx(4 * 1.5e9 / found["cycles"])
    for command in ("run", "profile"):
        text = succeeds(command, "butterflies", "--impl=tables").stdout
        assert ("1 call" in text, "byte" in text) == (True, False)


def test_answers_worked_on_paper():
    assert api.call("dot", "tables", a=[1, -1, 0.5], b=[2, 1, 2]).sum == 2
    assert api.call("matmul", "tables", a=[[1, 2]], b=[[3], [-4]], m=1, k=2, n=1).c == [-5]
    both = api.call("axpy", "tables", alpha=2, x=[1] * 8, beta=0.5, y=[4] * 8, by=-(1 << 31))
    assert (both.y, both.seen) == ([4] * 8, -1000 << 31)
    with pytest.raises(BadInputError, match="b must have 3 numbers, which is n, not 2"):
        api.call("dot", "tables", a=[1, 1, 1], b=[1, 1])
    with pytest.raises(BadInputError, match=r"must be from 0 to 2\.5"):
        api.call("dot", "tables", a=[1], b=[3])


def test_a_vector_file(own):
    def verdict(first):
        case = {"a": [5] * 128 + [2] * 128, "zeta": 3, "a_out": [first] + [11] * 127 + [-1] * 128}
        (own / "v.json").write_text(json.dumps({"algorithm": "butterflies", "cases": [case]}))
        return snowrv("check", "v.json")

    assert verdict(11).returncode == 0
    assert "a differs at element 0: got 11, expected 12" in verdict(12).stdout


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("dot", "  return sum;", "  return sum * 1.001f;", "sum differs at element 0"),
        ("dot", "  return sum;", "  return 0.f / 0;", "got nan"),
        ("axpy", "1000LL", "1000LL + (1LL << 40)", "seen differs"),
        ("butterflies", "i < 128", "i < 127", "a differs at element 127"),
        ("matmul", "at < m * n", "at <= m * n", "memory that is not its own"),
    ],
)
def test_a_wrong_kernel_gives_no_figure(kernels, name, old, new, message):
    edit(kernels / "numbers.c", old, new)
    for core in ("inorder", "cv32e40x"):
        assert message in failure(1, name, f"--core={core}")


def test_a_study_sweeps_sizes_and_sees_an_edit_to_the_references_header(own, kernels):
    axes = 'algorithm = ["dot", "butterflies"]\nsize = [16, 64]'
    (own / "s.toml").write_text(f'format = 1\ntitle = "t"\n[axes]\n{axes}')
    text = succeeds("study", "s.toml").stdout
    assert ("cyc/element" in text, "1,500" in text, "Gbit" in text) == (True, False, False)
    assert [*api.study("s.toml")["size"]] == ["n=16", "n=64", ""]
    edit(kernels / "reduce.h", "3329", "3331")
    assert snowrv("study", "s.toml").returncode == 1


def test_the_constant_time_test_takes_them():
    verdicts = [json.loads(succeeds("list", name, "--json").stdout) for name in ("matmul", "dot")]
    assert [each["implementations"][0]["constant_time"] for each in verdicts] == [True, False]


@pytest.mark.parametrize(
    ("file", "old", "new", "message"),
    [
        ("plain.c", "  return sum;", "  return *(volatile float*)0;", "reference: it crashed"),
        ("plain.c", "float dot", "float other", "does not define dot"),
        ("plain.c", "double sum", "doubel sum", "gcc failed"),
        ("plain.c", "  return sum;", "  return ((float*)a)[n] = 0;", "past the end of a buffer"),
        ("kernels.toml", "interface.timed_sizes.n = 100", "", "timed_sizes.n must give"),
        ("kernels.toml", '"a: in f32[n]"', '"a: in f32[p]"', "'p' in a shape"),
        ("kernels.toml", '"a: in f32[n]"', '"a: in f32"', "must have a shape"),
        ("kernels.toml", "i16[256]", "i16[256000000]", "the limit is 4 MiB"),
        ("kernels.toml", "-1664..1664", "0..40000", "numbers that fit i16"),
    ],
)
def test_mistakes_are_named(kernels, file, old, new, message):
    edit(kernels / file, old, new)
    assert message in failure(2, "dot")


def test_options_that_do_not_apply():
    assert "use --size" in failure(2, "dot", "--bytes=64")
    assert "takes no --size" in failure(2, "butterflies", "--size=64")
    assert "unknown size 'm'" in failure(2, "dot", "--size=m=64")
    assert "the limit is 4 MiB" in failure(2, "dot", "--size=1000000")
    assert "has no batch" in failure(2, "dot", "--streams=2")
