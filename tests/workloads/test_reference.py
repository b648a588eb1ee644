"""The host reference, against answers from elsewhere."""

import json
from random import Random

import ipsec_mb
import pytest
import snow3g
import snowv
from common import DATA, PUBLISHED, needs_ipsec_mb, needs_published
from hypothesis import given
from hypothesis import strategies as st

from snowrv.workloads.catalogue import find_workload
from snowrv.workloads.vectors import load_vectors


def assert_reproduces(cases):
    assert cases
    for case in cases:
        assert case.changed() == case


@needs_published
@pytest.mark.parametrize(
    "algorithm", ["uea2", "uia2", "pdcp", "snowv", "snowv-gcm", "snowvi", "nea4", "nia4", "nca4"]
)
def test_published_vectors(algorithm):
    assert_reproduces([case for _, case in load_vectors(PUBLISHED / f"{algorithm}.json").cases])


@needs_published
def test_published_raw_keystream():
    for _, case in load_vectors(PUBLISHED / "snow3g.json").cases:
        stream = snow3g.keystream(case.key_3gpp, case.iv_3gpp, case.offset + len(case.output))
        assert stream[case.offset :] == case.output


@pytest.mark.parametrize("algorithm", ipsec_mb.ALGORITHMS)
def test_kept_vectors(algorithm):
    assert_reproduces([case for _, case in load_vectors(DATA / f"vectors/{algorithm}.json").cases])


@needs_ipsec_mb
@pytest.mark.parametrize("algorithm", ipsec_mb.ALGORITHMS)
def test_random_cases_from_ipsec_mb(algorithm):
    cases = ipsec_mb.vector_file(algorithm, "reference", [*range(1, 200), 5000])["cases"]
    assert_reproduces([find_workload(algorithm).case(case) for case in cases])


@needs_ipsec_mb
@pytest.mark.parametrize("algorithm", ipsec_mb.ALGORITHMS)
def test_the_kept_vectors_are_what_ipsec_mb_gives(algorithm):
    kept = json.loads((DATA / f"vectors/{algorithm}.json").read_text())
    sizes = [len(case["input"]) // 2 for case in kept["cases"]]
    assert kept == ipsec_mb.vector_file(algorithm, "kept", sizes)


def test_ghash_on_the_gcm_specifications_second_case():
    key = bytes.fromhex("66e94bd4ef8a2c3b884cfa59ca342b2e")
    data = bytes.fromhex("0388dace60b6a392f328c2b971b2fe78") + (128).to_bytes(16)
    assert snowv.ghash(key, data).hex() == "f38cbb1ad69223dcc3457ae5b6b0f885"


def test_polyvals_product_on_the_example_in_rfc_8452():
    times_h = snowv._polyval_multiplier(bytes.fromhex("25629347589242761d31f826ba4b757b"))
    total = 0
    for block in ("4f4f95668c83dfb6401762bb2d01a262", "d1a24ddd2721d006bbe45f20d3c9f362"):
        total = times_h(total ^ int.from_bytes(bytes.fromhex(block), "little"))
    assert total.to_bytes(16, "little").hex() == "f7a3b47b846119fae5b7866cf5e5b77e"


def test_nca4_spends_three_blocks_of_snow_5g_and_enciphers_with_the_rest():
    # With nothing to hash, the tag is the third block.
    key, iv = bytes(range(32)), bytes(range(16))
    stream = snowv.nea4(key, iv, bytes(100))
    assert snowv.nca4(key, iv, b"", b"") == (b"", stream[32:48])
    assert snowv.nia4(key, iv, b"") == stream[32:48]
    assert snowv.nca4(key, iv, b"header", bytes(52))[0] == stream[48:]


def test_an_empty_message_has_the_fifth_keystream_word_as_its_mac():
    # With no blocks and a length of zero, the hash is zero.
    key = bytes(range(16))
    assert snow3g.uia2(key, 0, 0, 0, b"", 0) == snow3g.keystream(key, bytes(16), 20)[16:]


@given(
    st.sampled_from(["uea2", "snowv", "snowv-gcm", "nca4"]), st.integers(0, 99), st.integers(0, 300)
)
def test_encrypting_twice_gives_the_message(algorithm, seed, size):
    stream = find_workload(algorithm).sample(Random(seed), size)
    assert stream.changed(input=stream["output"])["output"] == stream["input"]
