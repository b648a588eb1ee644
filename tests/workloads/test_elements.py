from random import Random

from hypothesis import given
from hypothesis import strategies as st

from snowrv.workloads.elements import TYPES, Elements


@given(st.sampled_from([*TYPES]), st.integers(0, 100), st.integers(0, 27), st.integers())
def test_drawn_elements_keep_to_their_range(kind, least, more, seed):
    elements = Elements(kind, (least, least + more))
    numbers = elements.unpack(elements.draw(Random(seed), 400))
    assert least <= min(numbers) <= least + more / 4
    assert least + more * 3 / 4 <= max(numbers) <= least + more
