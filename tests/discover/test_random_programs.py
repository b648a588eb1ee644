"""Random programs give the same output with all of their own candidates selected in them."""

from pathlib import Path

import pytest
from common import repeated
from random_programs import random_program

from snowrv.build.logic.instructions import refusals
from snowrv.build.selection.expressions import given
from snowrv.build.selection.patterns import patterns_of
from snowrv.build.selection.proofs import are_equal
from snowrv.discover.candidates import with_twins_merged
from snowrv.discover.constants import Constants
from snowrv.discover.counts import block_counts
from snowrv.discover.extension import EXTENSION, drafts_of, workspace_files
from snowrv.discover.ranking import Ranking
from snowrv.discover.trials import Subject, workspace_of
from snowrv.measure.timed_call import run_checked
from snowrv.measure.warm_up import plan_calls
from snowrv.spec.core_files import load_core
from snowrv.spec.isa.loading import load_isa
from snowrv.study.format import MayDiffer
from snowrv.workloads.invocation import Invocation

CASES = [
    pytest.param(0, "cv32e40x", {}),
    pytest.param(1, "x60", {"custom.minimum": 1, "custom.base": 0, "custom.read_ports": 3}),
]
CASES += [repeated(seed, *CASES[seed % 2].values[1:]) for seed in range(2, 12)]


def subject(core, data):
    invocation = Invocation(arguments=(str(data),))
    return Subject([Path("random.c")], core, None, invocation, "clang", MayDiffer())


def outcome(point):
    return run_checked(point.kernel, point.core, plan_calls(point))


def assert_written_as_found(drafts):
    """What clang makes of each function is what the program computed."""
    patterns = patterns_of(load_isa(), frozenset([EXTENSION]))
    written = {(each.name, *each.immediates): each.function for each in patterns}
    for draft in drafts:
        twins, order = (
            draft.candidate.twins,
            sorted(draft.parameters[:3], key=lambda it: it[1] != "d"),
        )
        sources = [given(draft.parameters.index(name), twins[0].bits) for name in order]
        for number, twin in enumerate(twins):
            function = written[draft.mnemonic, *([number] if twins[1:] else [])]
            assert are_equal(function.of(sources), twin), draft.code


@pytest.mark.parametrize(("seed", "name", "settings"), CASES)
def test_selection_changes_no_output(seed, name, settings, lab):
    Path("random.c").write_text(random_program(seed))
    core = load_core(name, settings)
    ranking = Ranking(block_counts(subject(core, 0).point()), core.settings, 1)
    constants = Constants(ranking.table_places)
    small = [each for each in ranking.candidates if each.gates < 6000]
    candidates = with_twins_merged(small[:: 1 + len(small) // 60])
    drafts = [*drafts_of({each: [] for each in candidates}, constants)]
    with workspace_of(workspace_files(drafts, constants, {})):
        assert refusals(load_isa()) == []
        assert_written_as_found(drafts)
        for data in (1, 2):
            plain, selected = (outcome(subject(core, data).point(it)) for it in ([], [EXTENSION]))
            assert selected.effects.stdout == plain.effects.stdout
        used = {each.instruction for each in selected.program.selected}
    assert (selected.program.unselectable, len(used) >= 10) == ((), True)
    assert any(each.endswith((".v", ".vv")) for each in used) == (name == "x60")
