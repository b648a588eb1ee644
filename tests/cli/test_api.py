"""The Python API holds its arguments to what the command line would take."""

import numpy as np
import pytest

from snowrv import api
from snowrv.errors import SnowrvError

pytestmark = pytest.mark.quick


@pytest.mark.parametrize(
    "options",
    [
        {"warm": "false"},
        {"warm": None},
        {"in_place": 2},
        {"bytes": 64.9},
        {"bytes": [64]},
        {"bytes": True},
        {"bytes": None},
        {"bytes": float("nan")},
        {"streams": 1.5},
        {"core": 5},
        {"compiler": None},
        {"sim": ["spike"]},
        {"set": ["vector.vlen=512"]},
        {"byts": 64},
    ],
    ids=str,
)
def test_a_wrong_type_or_name_is_refused(options):
    with pytest.raises(SnowrvError, match=next(iter(options))):
        api.run("snowv", "snow", **options)


@pytest.mark.parametrize(
    "call",
    [
        lambda: api.run(None, "snow"),
        lambda: api.run("snowv", "snow", set={"vector.vlen": 512.5}),
        lambda: api.study(7),
        lambda: api.load(None),
    ],
)
def test_so_it_is_elsewhere(call):
    with pytest.raises(SnowrvError):
        call()


def test_values_from_a_frame_are_taken_for_what_they_are():
    plain = api.run("snowv", "snow", bytes=64, streams=2, warm=False, set={"vector.vlen": 512})
    options = {"streams": np.int64(2), "warm": np.False_, "set": {"vector.vlen": np.int64(512)}}
    assert api.run("snowv", "snow", bytes=np.float64(64), **options).equals(plain)
