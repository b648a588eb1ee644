"""Whole searches, and what their workspaces then do on inputs that they never saw."""

import hashlib
import json
import re
from contextlib import chdir
from pathlib import Path

import pytest
import snow3g
from common import needs_browser, repeated, snowrv, succeeds
from cryptography.hazmat.primitives.ciphers import Cipher, algorithms
from evidence.discoveries import EXAMPLE, PROGRAMS
from whole_programs import RTL, files_in, source, timed

from snowrv.support import workspace

SIGMAS = ["sha256sig0", "sha256sig1", "sha256sum0", "sha256sum1"]


def filled(seed, count):
    """As programs/input.h does."""
    made = bytearray()
    for _ in range(count):
        seed = (seed * 1664525 + 1013904223) % 2**32
        made.append(seed >> 24)
    return bytes(made)


def sha256(seed):
    return hashlib.sha256(filled(seed, 2039)).digest()


def uea2(seed):
    data = filled(seed, 1516)
    return snow3g.uea2(data[:16], 1, 2, 0, data[16:], 8 * 1500)


def chacha20(seed):
    data = filled(seed, 48)
    cipher = Cipher(algorithms.ChaCha20(data[:32], (96).to_bytes(4, "little") + data[36:]), None)
    return cipher.encryptor().update(bytes(32 * 64))


def given(name, core):
    function, files = PROGRAMS[name]
    return [*(EXAMPLE / each for each in files), f"--core={core}", f"--function={function}"]


def discovered(*arguments, budget=20, out="found"):
    done = succeeds("discover", "--json", f"--budget={budget}", f"--out={out}", *arguments)
    return json.loads(done.stdout)


def selected(*arguments):
    with chdir("found"):
        workspace.read_again()
        return timed("--select=Xfound", *arguments)


@pytest.mark.parametrize(
    ("reference", "core", "least"),
    [
        (sha256, "cv32e40x", 1.3),
        repeated(uea2, "cv32e40x", 2.5),
        repeated(chacha20, "cv32e40x", 1.01),
        repeated(chacha20, "x60", 1.2),
    ],
)
def test_a_search_reaches_its_target(reference, core, least, lab, request):
    program = given(reference.__name__, core)
    answer = discovered(*program)
    assert answer["speedup"] == answer["baseline_cycles"] / answer["cycles"] >= least
    assert 0 < answer["pipelined_kge"] <= 20
    assert answer["baseline_cycles"] == timed(*program)["cycles"]
    assert answer["cycles"] == selected(*program)["cycles"]
    assert any(each["is_vector"] for each in answer["instructions"]) == (core == "x60")
    has_rtl = core == "cv32e40x" and request.config.getoption("--whole-matrix")
    for sim in [[], *([RTL] if has_rtl else [])]:
        assert selected(*program, *sim, "--", "77")["stdout"] == f"{reference(77).hex()}\n"
    ratified = [each for found in answer["instructions"] for each in found["ratified"]]
    of_zknh = {each["instruction"] for each in ratified if each["extension"] == "Zknh"}
    assert sorted(of_zknh) == (SIGMAS if reference is sha256 else [])
    areas, cycles = ([each[key] for each in answer["front"]] for key in ("pipelined_kge", "cycles"))
    assert (areas, cycles) == (sorted({*areas}), sorted({*cycles}, reverse=True))
    assert (cycles[0], cycles[-1]) == (answer["baseline_cycles"], answer["cycles"])


# Each bit of the result is another of the operand's, as no ratified instruction has them.
SHUFFLE = """#include <stdint.h>
#include <stdio.h>
#include <time.h>
int main(void) {
  uint32_t x = 1, total = 0;
  for (int i = 0; i < 300; i++) {
    uint32_t y = 0;
#pragma GCC unroll 32
    for (int bit = 0; bit < 32; bit++) y |= (x >> bit & 1) << (bit * 11 % 32);
    total += y, x += total + i;
  }
  printf("%x\\n", total);
#ifdef TIMES
  printf("took %ld\\n", (long)clock());
#endif
}
"""


@needs_browser
def test_a_permutation_is_wiring_and_the_answer_is_kept_safe(lab, page):
    program = [source(SHUFFLE, "<b>a & b.c"), "--core=cv32e40x"]
    answer, written = discovered(*program, budget=1), files_in(Path("found"))
    places = ", ".join(str(place * 3 % 32) for place in range(32))  # 3 × 11 is 1, modulo 32
    assert places in " ".join(Path("found/isa-spec/xfound/constants.hpp").read_text().split())
    header = Path("found/isa-spec/xfound/semantics.hpp")
    assert re.search(r"// From <b>a & b.c:\d+.*\n.*\n.*permuted<Word>\(rs1", header.read_text())
    assert answer["speedup"] > 3

    page.goto(Path("found/report.html").absolute().as_uri())
    assert page.inner_text("h1") == "Instructions for <b>a & b.c on cv32e40x"
    widths = page.eval_on_selector_all("img", "all => all.map(each => each.naturalWidth)")
    assert (len(widths), min(widths) > 0) == (1 + len(answer["instructions"]), True)

    assert (discovered(*program, budget=1), files_in(Path("found"))) == (answer, written)
    header.write_text(edited := f"{header.read_text()}// mine\n")
    done = snowrv("discover", *program, "--budget=1", "--out=found")
    assert (done.returncode, "give another --out" in done.stderr) == (2, True)
    assert header.read_text() == edited

    done = snowrv("discover", *program, "-DTIMES", "--budget=1", "--out=timed")
    assert (done.returncode, done.stdout, "--may-differ" in done.stderr) == (1, "", True)
    assert (
        discovered(*program, "-DTIMES", "--may-differ=^took", budget=1, out="timed")["speedup"] > 3
    )


CHASE = """struct node { struct node* next; } nodes[64];
int main(void) {
  for (int i = 0; i < 64; i++) nodes[i].next = &nodes[63 - i];
  struct node* volatile at = nodes;
  for (int i = 0; i < 9999; i++) at = at->next;
}
"""


@pytest.mark.parametrize(
    ("text", "budget", "words"), [(CHASE, 20, "go to loads"), (SHUFFLE, 0.01, "fits in 0.01 kGE")]
)
def test_finding_nothing_is_an_answer_with_a_reason(text, budget, words, lab):
    program = [source(text).absolute(), "--core=cv32e40x"]
    answer = discovered(*program, budget=budget)
    assert (answer["instructions"], answer["speedup"], answer["pipelined_kge"]) == ([], 1, 0)
    assert words in answer["reason"]
    assert selected(*program)["cycles"] == answer["cycles"] == answer["baseline_cycles"]


@pytest.mark.parametrize("budget", ["0", "-3", "nan", "inf"])
def test_a_budget_is_a_positive_number(budget, lab):
    done = snowrv("discover", source(CHASE), "--core=x60", f"--budget={budget}", "--out=found")
    assert (done.returncode, "above 0" in done.stderr) == (2, True)
