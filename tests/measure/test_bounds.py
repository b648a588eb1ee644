"""Each loop's bound: worked out on paper, and never beaten."""

import json
import re
from fractions import Fraction
from itertools import permutations
from random import Random

import pytest
from common import succeeds
from cycles import E32, E32_M4, run

from snowrv.measure.bounds import bounds_of
from snowrv.measure.chains import Link, pace, slowest_chain
from snowrv.measure.point import Point
from snowrv.measure.profile import profile_of
from snowrv.spec.core_files import load_core
from snowrv.workloads.catalogue import find_kernel

pytestmark = pytest.mark.quick

ITERATIONS = 200


def bounds(body, setup="", core="inorder", overrides=()):
    """With the cycles of the whole call. The loop adds an addi and a branch."""
    loop = f"{setup}; 1: {body}; addi a1, a1, -1; bnez a1, 1b"
    _, report = run(loop, core, overrides, [ITERATIONS] * 2, stalls_profiled=True)
    sites = [site for site in report.profile if site.count > 1]
    needs = {each.pc: each for each in report.needs}
    return bounds_of(sites, needs, load_core(core, overrides).settings), report.totals.cycles


@pytest.mark.parametrize(
    ("core", "setup", "body", "name", "cycles"),
    [
        ("inorder", "", "add t0, t1, t2; mul t3, t1, t2; ld t4, (a0); nop", "issue width", 3),
        ("inorder", "", "ld t0, (a0); " * 5, "memory pipe", 5),
        ("ooo", "", "ld t0, (a0); " * 5, "memory pipes", 2.5),
        ("inorder", "", "mul t0, t0, t1; add t0, t0, t1", "chain", 3 + 1),
        ("ooo", "", "mul t0, t0, t1; add t0, t0, t1", "chain", 3 + 1),
        ("inorder", "", "div t2, t1, t1; mv t1, t0; mv t0, t2", "chain", (20 + 1 + 1) / 2),
        ("ooo", "", "ld t0, (a0); mul t0, t0, t0; sd t0, (a0)", "chain", 3 + 3 + 1),
        ("ooo", "", "ld t0, (a0); div t0, t0, t0; sd t0, 24(a0); addi a0, a0, 8", "chain", 24 / 3),
        ("inorder", E32_M4, "vadd.vv v4, v8, v12; vxor.vv v16, v8, v12", "vector pipe", 8),
        ("inorder", E32_M4, "vmul.vv v4, v4, v8", "chain", 3 + 3),
        (
            "x60",
            E32,
            "vxor.vv v1, v8, v8; vsll.vi v2, v8, 1; vand.vv v3, v8, v8; vadd.vv v4, v8, v8",
            "vector pipe 1",
            6,
        ),
        (
            "x100",
            E32,
            "vxor.vv v1, v8, v8; vle32.v v2, (a0); vand.vv v3, v8, v8",
            "vector issue width",
            3,
        ),
        ("x100", E32, "snow.v3gfsm.vv v1, v1, v2", "chain", 1 + 10),
    ],
)
def test_what_sets_the_bound(core, setup, body, name, cycles):
    found, _ = bounds(body, setup, core)
    assert next(iter(found.limits.items())) == (name, cycles)


def test_a_dependence_that_only_some_iterations_have_is_no_chain():
    found, _ = bounds("andi t0, a1, 3; bnez t0, 2f; div t1, t1, t1; 2:")
    assert found.limits["chain"] == 1  # the counter's


def test_each_pipe_has_its_own_share():
    found, _ = bounds("vxor.vv v1, v8, v8; vadd.vv v2, v8, v8; vle32.v v3, (a0)", E32, "x60")
    held = {name: cycles for name, cycles in found.pipes.items() if name[0] in "vm"}
    assert held == {"memory": 2, "vector 1": 2, "vector 2": 2}


_FORMS = [
    *("add {x}, {x}, {x}", "mul {x}, {x}, {x}", "div {x}, {x}, {x}", "ld {x}, {at}(a0)"),
    *(
        "sd {x}, {at}(a0)",
        "sb {x}, {at}(a0)",
        "bltz a1, 1b",
        "vmv.x.s {x}, {v}",
        "vmv.v.x {v}, {x}",
    ),
    *(
        "vadd.vv {v}, {v}, {v}",
        "vxor.vv {v}, {v}, {v}",
        "vmacc.vv {v}, {v}, {v}",
        "vsll.vi {v}, {v}, 1",
    ),
    *(
        "vredsum.vs {v}, {v}, {v}",
        "vle32.v {v}, (a0)",
        "vse32.v {v}, (a0)",
        "vlse32.v {v}, (a0), zero",
    ),
    *("vslidedown.vi {v}, {v}, 1", "vaesem.vv {v}, v28", "snow.vlaner.vv {v}, {v}, {v}"),
    "snow.v3gfsm.vv {v}, {v}, {v}",
]


def random_loop(random):
    def operand(kind):
        choices = {"x": ["t0", "t1", "t2"], "v": ["v4", "v8", "v12", "v16"], "at": [0, 8, 16]}
        return str(random.choice(choices[kind]))

    forms = random.choices(_FORMS, k=random.randint(1, 12))
    body = "; ".join(re.sub(r"\{(\w+)\}", lambda found: operand(found[1]), form) for form in forms)
    return body, f"vsetvli t6, zero, e32, {random.choice(['m2', 'm4'])}, ta, ma"


@pytest.mark.parametrize("seed", range(12))
def test_no_loop_runs_faster_than_its_bound(seed):
    """A chain through memory may span some iterations, which the first ones are spared."""
    body, setup = random_loop(Random(seed))
    for core in ("inorder", "minor", "x60", "c908", "x280", "ooo", "x100"):
        found, cycles = bounds(body, setup, core, [f"custom.engines={seed % 3}"])
        assert cycles >= max(found.limits.values()) * (ITERATIONS - 3), (core, body, found)


@pytest.mark.parametrize("seed", range(20))
def test_the_slowest_chain_is_the_one_that_trying_all_finds(seed):
    random, nodes = Random(seed), range(5)
    links = {
        (a, b): Link(a, b, random.randint(1, 9), (a >= b) + random.choice([0, 0, 2]))
        for a in nodes
        for b in nodes
        if random.random() < 0.4
    }
    rings = (
        zip(ring, [*ring[1:], ring[0]], strict=True)
        for n in nodes
        for ring in permutations(nodes, n + 1)
    )
    chains = ([links.get(pair) for pair in ring] for ring in rings)
    slowest = max((pace(chain) for chain in chains if all(chain)), default=Fraction(0))
    assert pace(slowest_chain([*links.values()])) == slowest


@pytest.mark.parametrize("core", ["x60", "x100"])
@pytest.mark.parametrize("algorithm", ["uea2", "uia2", "snowv", "snowv-gcm"])
def test_our_hottest_loops_are_within_fifteen_per_cent_of_their_bounds(algorithm, core):
    _, loop = profile_of(Point(find_kernel(algorithm, "snow"), load_core(core)), False).hottest_loop
    assert loop.bound <= loop.pace <= 1.15 * loop.bound


def test_profile_names_the_chain_and_marks_its_instructions():
    work = ("profile", "uea2", "--impl=snow:slots", "--core=x60")
    loop = json.loads(succeeds(*work, "--json").stdout)["functions"]["snow_uea2"]["loops"][0]
    assert (loop["bound"], loop["bound_by"]) == (2 * (1 + 11), "chain of 2 × snow.v3gfsm.vv")
    marked = re.findall(r"(0x\w+)\*(\S+)", succeeds(*work).stdout)
    assert marked == [(hex(offset), "snow.v3gfsm.vv") for offset in loop["chain"]]
