"""Each custom scalar instruction alone, on Spike."""

import pytest
from common import EVERY_KIND
from cycles import cycles_each
from scalar_trials import fault_of, wrong_results

from snowrv.measure.example import run_example
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa

pytestmark = pytest.mark.usefixtures("with_kinds")

SCALAR_INSTRUCTIONS = [each for each in EVERY_KIND if not each.is_vector]
each_instruction = pytest.mark.parametrize(
    "instruction", SCALAR_INSTRUCTIONS, ids=lambda instruction: instruction.mnemonic
)
each_core = pytest.mark.parametrize("core", ["inorder", "cv32e40x"])


@each_instruction
def test_the_manuals_example(instruction):
    last = run_example(instruction, load_core("inorder"))[-1]
    assert last.lanes == instruction.spec.example.result.split()[-1:]


@each_core
@each_instruction
def test_random_registers_and_values(instruction, core):
    core = load_core(core)
    if instruction.element_bits <= core.settings.xlen:
        assert wrong_results(instruction, core) == []
    else:
        assert "illegal" in fault_of(instruction.match, ["xkinds"], core)


@each_core
@each_instruction
def test_it_needs_its_own_extension(instruction, core):
    other = {"xsnow32": "xkinds", "xkinds": "xsnow32"}[instruction.extension.name.lower()]
    assert "illegal" in fault_of(instruction.match, [other], load_core(core))


@each_core
def test_an_unused_register_field_is_reserved(core):
    word = load_isa().instruction("s1word").match
    assert fault_of(word, ["xsnow32"], load_core(core)) is None
    assert "illegal" in fault_of(word | 1 << 20, ["xsnow32"], load_core(core))


@pytest.mark.parametrize(
    ("body", "cycles"),
    [
        ("acme.radd t0, t0, t1", 2),  # one step, and one more
        ("acme.radd t0, t1, t0", 2),
        ("acme.imul t0, t0, 5", 4),
        ("acme.racc t0, t1, 5", 2),  # it reads its destination
        ("acme.rrol t0, t1, t2, 5", 1),  # and this does not
        ("mul t1, t0, t0; acme.radd t0, t2, t1", 3 + 2),
        ("acme.vmix.vx v8, v9, t0; vmv.x.s t0, v8", 2 + 3),  # a vector waits for its scalar
        ("acme.vmix.vs v8, v9; vmv.v.v v9, v8", 2 + 2),
    ],
)
def test_dependences_take_the_cycles_worked_out_on_paper(body, cycles):
    setup = "vsetivli zero, 8, e32, m1, ta, ma"
    assert cycles_each(body, setup, extensions=["v", "xkinds"]) == cycles
