"""How labels and figures are written."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from snowrv.support.labels import distinct_labels
from snowrv.support.numbers import three_figures

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    ("value", "text"), [(0.018, "0.0180"), (2.514, "2.51"), (9.996, "10.0"), (43165.2, "43,165")]
)
def test_three_figures(value, text):
    assert three_figures(value) == text


@given(st.lists(st.sampled_from(["a", "b", "a (2)", "a (3)"])))
def test_labels_become_distinct_and_each_first_one_stays(labels):
    distinct = distinct_labels(labels)
    assert len(set(distinct)) == len(labels)
    assert all(distinct[labels.index(label)] == label for label in labels)
