"""The cycles and the area of the further forms, worked out on paper.

On `inorder` and `ooo` a load has a latency of 3. These have no units yet, and so the least, which
is the 2 of one stage.
"""

import json

import pytest
from common import succeeds
from cycles import cycles_each

from snowrv.spec.core_files import load_core
from snowrv.spec.datapaths import Datapath
from snowrv.spec.isa.loading import load_isa
from snowrv.synth.storage import port_costs, state_costs

pytestmark = pytest.mark.usefixtures("with_kinds")

PORTS = ["custom.read_ports=3", "custom.write_ports=2"]


def cycles(body, setting="e32, m1", core="inorder", overrides=()):
    setup = f"vsetvli t6, zero, {setting}, ta, ma; mv a2, a0"
    return cycles_each(body, setup, core, overrides, ["v", "xforms"])


@pytest.mark.parametrize("core", ["inorder", "ooo"])
@pytest.mark.parametrize(
    ("body", "by_default", "with_ports"),
    [
        ("form.into t0, t1, t2", 1 + 2, 2),  # a cycle for its third source, and its latency
        ("form.three t0, t1, t2, t0", 1 + 2, 2),
        ("form.three t0, t1, t2, t3; form.three t4, t1, t2, t3", 2 + 2, 2),  # just the pipe
        ("form.fly t0, t1, t2", 2 + 2, 2),  # three reads, and two writes
        ("form.fly t0, t1, t2; addi t2, t1, 1", 2 + 2 + 1, 2 + 1),  # by its second result
        ("form.twin t1, t3, t0; mv t4, t2", 2 + 2 + 1, 2 + 1),  # by the odd halves
        ("form.sign ft0, ft1, ft0", 2, 2),
        ("form.push t0, t1", 1, 1),  # state takes only the one stage
        ("form.push t0, t0", 2, 2),
        ("form.restore.total t0; form.peek t0", 1 + 2, 1 + 2),
        ("form.lhpi t0, a2, 0", 1 + 2, 2),  # its base need not wait for memory
        ("form.lwx t0, a0, t0", 3 + 1, 3 + 1),  # a load, and a stage
        ("form.lsum a2; form.save.total t0; andi t0, t0, 0; add a2, a0, t0", 4 + 2 + 2, 4 + 2 + 2),
        ("form.swpi a2, t0", 2, 2),
    ],
)
def test_a_chain_through_each_scalar_place(body, by_default, with_ports, core):
    taken = [cycles(body, core=core, overrides=each) for each in ([], PORTS)]
    assert taken == pytest.approx([by_default, with_ports], abs=0.05)


@pytest.mark.parametrize(
    ("body", "setting", "in_order", "out_of_order"),
    [
        # Two registers are two beats. Out of order, each is a chain of its own.
        ("form.vwadd.vv v8, v1, v2", "e16, m1", 1 + 2, 2),
        ("form.vnarrow.vx v8, v8, t0", "e16, m1", 1 + 2, 2),
        ("form.vany.vv v8, v8, v1", "e8, m1", 2, 2),
        ("form.vturn.v v8, v8", "e64, m8", 7 + 2, 7 + 2),  # it needs all eight registers at once
        ("form.vstream.v v8", "e32, m2", 4, 4),  # four groups, a stage apart
        (
            "form.vstream.v v8; form.vfeed.v v8; form.peek t0; form.push t1, t0",
            "e32, m1",
            3 + 2 + 2 + 1,
            8,
        ),
    ],
)
def test_a_chain_through_each_vector_form(body, setting, in_order, out_of_order):
    taken = [cycles(body, setting, core) for core in ("inorder", "ooo")]
    assert taken == pytest.approx([in_order, out_of_order], abs=0.05)


def test_a_load_whose_logic_only_moves_its_base_is_as_fast_as_any(tmp_path):
    def taken(load):
        start = "addi a0, sp, -16; sw zero, (a0); mv a2, a0"
        body = f"{start}; .rept 50; {load}; add a2, a0, t0; .endr; li a0, 0; ret"
        source = tmp_path / "chain.S"
        source.write_text(f'#include "form_macros.inc"\n.globl main\nmain: {body}\n')
        settings = [*PORTS, "l1i.miss_cycles=0"]
        done = succeeds("time", source, "--json", *(f"--set={each}" for each in settings))
        return json.loads(done.stdout)["cycles"]

    assert taken("form.lhpi t0, a2, 2") == taken("lh t0, (a2)")


@pytest.mark.parametrize(("clock_ns", "latency"), [(2.0, 3), (2.3, 4)])
def test_state_takes_a_stage_more_if_its_multiplexer_does_not_fit(clock_ns, latency):
    """The clock is 2.33 ns, and the multiplexer takes 0.18."""
    unit = Datapath(name="a", bits=32, serves=["form.push"], stages=3, clock_ns=clock_ns)
    custom = load_core("inorder").settings.custom.with_units([unit])
    assert custom.state_latency(load_isa().instruction("form.push")) == latency


def gates(costs, names, core, *overrides):
    instructions = [load_isa().instruction(f"form.{name}") for name in names.split()]
    return {it.name: it.nand2 for it in costs(instructions, load_core(core, overrides).settings)}


def test_a_port_counts_if_the_core_has_it_and_an_instruction_uses_it():
    port = 31 * 32 * 2  # a multiplexer of two gates for each bit
    assert (
        gates(port_costs, "fly", "cv32e40x") == gates(port_costs, "push", "cv32e40x", *PORTS) == {}
    )
    assert gates(port_costs, "three", "cv32e40x", *PORTS) == {"read port": port}
    assert gates(port_costs, "fly", "cv32e40x", *PORTS) == {"read port": port, "write port": port}
    assert gates(port_costs, "lhpi", "ooo", *PORTS) == {"write port": (31 + 96) * 64 * 2}


def test_state_counts_once_with_a_multiplexer_for_each_writer():
    """A flip-flop is four gates."""
    assert gates(state_costs, "peek", "inorder") == {"state ring": 96 * 4, "state total": 32 * 4}
    writers = "push vstream save.ring restore.ring"
    assert gates(state_costs, writers, "inorder") == {"state ring": 96 * (4 + 2 * 2)}
    assert gates(state_costs, writers, "ooo") == {"state ring": 96 * (2 * 4 + 3 * 2)}
