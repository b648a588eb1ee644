"""A kernel on the caller's own key and bytes."""

import json

import numpy as np
import pytest
from common import DATA, PUBLISHED, needs_published

from snowrv import api
from snowrv.errors import SnowrvError

ZEROS = {"key": bytes(32), "iv": bytes(16)}
FIRST_KEYSTREAM = bytes.fromhex("69ca6daf9ae3b72db134a85a837e419d")  # in SNOW-V's paper
OUTPUTS = ("output", "mac", "tag")


def cases(path):
    return json.loads(path.read_text())["cases"]


def as_bytes(case):
    texts = ("key", "integrity_key", "iv", "aad", "header", "input", *OUTPUTS)
    return {name: bytes.fromhex(value) if name in texts else value for name, value in case.items()}


@pytest.mark.parametrize("impl", ["reference", "tables", "rvv", "zvk", "sdr", "snow"])
def test_the_first_published_keystream(impl):
    assert api.call("snowv", impl, input=bytes(16), **ZEROS).output == FIRST_KEYSTREAM


@pytest.mark.parametrize("algorithm", ["uea2", "uia2", "snowv", "snowv-gcm", "pdcp"])
def test_it_gives_a_cases_results_from_its_inputs(algorithm):
    case = as_bytes(cases(DATA / f"vectors/{algorithm}.json")[6])
    wanted = {name: case.pop(name) for name in OUTPUTS if name in case}
    result = api.call(algorithm, "snow", core="sdr", **case)
    assert vars(result) == wanted | {"cycles": result.cycles}


@needs_published
@pytest.mark.parametrize("algorithm", ["uea2", "snowv-gcm", "pdcp", "nia4", "nca4"])
def test_a_published_case_can_be_given_as_it_stands(algorithm):
    for case in cases(PUBLISHED / f"{algorithm}.json")[:2]:
        wanted = {name: case[name] for name in OUTPUTS if name in case}
        result = api.call(algorithm, "snow", **case)
        assert {name: getattr(result, name).hex() for name in wanted} == wanted


def test_a_given_output_only_sets_the_length():
    whole = api.call("nia4", "snow", input=b"message", **ZEROS).mac
    assert len(whole) == 16
    assert api.call("nia4", "snow", input=b"message", mac=bytes(5), **ZEROS).mac == whole[:5]
    assert api.call("nia4", "snow", input=b"message", mac_bytes=4, **ZEROS).mac == whole[:4]


def test_lengths_and_associated_data_may_be_left_out():
    fields = {"key": bytes(16), "count": 1, "bearer": 2, "direction": 0, "input": b"abc"}
    assert api.call("uea2", "snow", **fields) == api.call("uea2", "snow", bits=24, **fields)
    sealed = api.call("snowv-gcm", "snow", input=b"", **ZEROS)
    assert (sealed.output, sealed.tag.hex()) == (b"", "029a624cdaa4d46cb9a0ef4046956c9f")


def test_other_kinds_of_bytes_and_numbers():
    plain = {"key": bytes(16), "count": 7, "bearer": 2, "direction": 1, "input": b"abc"}
    others = {"key": bytearray(16), "count": np.uint32(7), "input": memoryview(b"abc")}
    assert api.call("uea2", "snow", **plain | others) == api.call("uea2", "snow", **plain)


@pytest.mark.parametrize("options", [{}, {"core": "sdr"}, {"set": {"vector.dlen": 128}}], ids=str)
def test_its_cycles_are_those_of_a_run_out_of_place(options):
    measured = api.run("snowv", "snow", bytes=300, in_place=False, **options)["cycles"].item()
    called = api.call("snowv", "snow", input=bytes(300), **ZEROS, **options).cycles
    assert called == pytest.approx(measured, abs=2)


def test_a_cold_call_is_slower():
    warm, cold = (
        api.call("snowv", "snow", warm=flag, input=b"a", **ZEROS) for flag in (True, False)
    )
    assert (cold.output, cold.cycles > warm.cycles + 100) == (warm.output, True)


SNOWV = ZEROS | {"input": b"a"}
UEA2 = {"key": bytes(16), "count": 0, "bearer": 0, "direction": 0, "input": b"a"}
PDCP = UEA2 | {"integrity_key": bytes(16), "header": b"h"}


@pytest.mark.parametrize(
    ("algorithm", "fields", "message"),
    [
        ("snowv", ZEROS, "input: is missing"),
        ("snowv", SNOWV | {"key": bytes(16)}, "key: must have 32 bytes"),
        ("snowv", SNOWV | {"key": 32}, "key: must be"),
        ("snowv", SNOWV | {"iv": None}, "iv: must be"),
        ("snowv", SNOWV | {"input": "hello"}, "input: must be"),
        ("snowv", SNOWV | {"input": bytes(5 << 20)}, "the limit is 4,194,304"),
        ("snowv", SNOWV | {"ivv": b""}, "Did you mean 'iv'"),
        ("snowv", SNOWV | {"aad": b""}, "unknown field 'aad'"),
        ("snowv", SNOWV | {"core": "inoder"}, "Did you mean 'inorder'"),
        ("snowv", SNOWV | {"warm": "no"}, "warm"),
        ("snowv", SNOWV | {"impl": "rvv"}, "impl"),
        ("snow", SNOWV, "unknown algorithm"),
        (None, SNOWV, "algorithm"),
        ("uea2", UEA2 | {"bearer": 32}, "bearer: must be from 0 to 31"),
        ("uea2", UEA2 | {"count": -1}, "count: must be from 0"),
        ("uea2", UEA2 | {"count": 1.0}, "count: must be a valid integer"),
        ("uea2", UEA2 | {"direction": True}, "direction: must be a valid integer"),
        ("uea2", UEA2 | {"bits": 9}, "at least 2 bytes for 9 bits"),
        ("pdcp", PDCP | {"header": b""}, "header: must have from 1 to 4 bytes"),
        ("pdcp", PDCP | {"header": bytes(5)}, "header: must have from 1 to 4 bytes"),
        ("nia4", SNOWV | {"mac": bytes(3)}, "mac: must have from 4 to 16 bytes"),
        ("nca4", SNOWV | {"tag_bytes": 17}, "tag_bytes: must be from 4 to 16"),
        ("nca4", SNOWV | {"tag_bytes": "8"}, "tag_bytes: must be from 4 to 16"),
        ("nca4", SNOWV | {"tag_bytes": 8, "tag": bytes(9)}, "either tag or tag_bytes"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input(algorithm, fields, message):
    with pytest.raises(SnowrvError, match=message):
        api.call(algorithm, "snow", **fields)


def test_a_microbenchmark_has_nothing_to_call_it_on():
    with pytest.raises(SnowrvError, match="takes no message"):
        api.call("micro", "alu_chain")
