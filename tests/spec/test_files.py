"""Core, vector and result files, as people save them and as they get them wrong."""

import json
import re

import pytest
from common import DATA

from snowrv.errors import BadInputError
from snowrv.spec.core_files import load_core
from snowrv.support import paths
from snowrv.workloads.vectors import load_vectors

pytestmark = pytest.mark.quick

UEA2 = DATA / "vectors/uea2.json"


def from_windows(text):
    return ("\ufeff" + text.replace("\n", "\r\n")).encode()


def test_a_core_file_from_windows(tmp_path):
    (tmp_path / "core.toml").write_bytes(from_windows((paths.CORES / "inorder.toml").read_text()))
    assert load_core(str(tmp_path / "core.toml")).sha256 == load_core("inorder").sha256


@pytest.mark.parametrize(
    ("override", "message"),
    [
        ("vector.vlen=100", "vector.vlen: must be a power of two from 128 to 1024, not 100"),
        ("vector.vlen=2048", "from 128 to 1024"),
        ("vector.dlen=0", "vector.dlen: must be a power of two from 32"),
        ("issue_width=0", "issue_width: must be from 1 to 16, not 0"),
        ("issue_width=1.5", "must be a valid integer, not 1.5"),
        ("issue_width=true", "must be a valid integer"),
        ("clock_mhz=nan", "clock_mhz: must be from"),
        ("l1d.ways=3", "power-of-two number of sets"),
        ("vlen=256", "unknown key 'vlen'"),
        ("latency.lod=2", "Did you mean 'load'"),
        ("vector=2", "must be a table"),
        ("vector.vlen.x=2", "'vlen' is a value"),
        ("vector.vlen", "expected KEY=VALUE"),
        ("vector.vlen=wide", "must be a valid integer, not 'wide'"),
        ("vector.vlen=", "expected KEY=VALUE"),
        ("custom.latency.snow.vfsm=3", "Did you mean 'snow.vfsm.vv'"),
        ("format=2", "reads format 1, not 2"),
    ],
)
def test_a_bad_core_setting(override, message):
    with pytest.raises(BadInputError, match=re.escape(message)):
        load_core("inorder", [override])


def test_a_cache_added_to_a_core_needs_all_its_keys():
    with pytest.raises(BadInputError, match=r"l1d\.ways: is missing"):
        load_core("sdr", ["l1d.size_kib=8"])


def test_vectors_from_windows_with_spaced_capital_hex_and_extra_keys(tmp_path):
    document = json.loads(UEA2.read_text())
    for case in document["cases"]:
        case |= {
            name: bytes.fromhex(case[name]).hex(" ").upper() for name in ("key", "input", "output")
        }
        case["comment"] = {"any": "thing"}
    (tmp_path / "v.json").write_bytes(from_windows(json.dumps(document, indent=1)))
    assert load_vectors(tmp_path / "v.json").cases == load_vectors(UEA2).cases


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"key": "00"}, "case 1-bytes: key: must have 16 bytes"),
        ({"key": "zz" * 16}, "key: must be hex digits"),
        ({"input": 5}, "input: must be a string of hex digits"),
        ({"input": "abc"}, "in pairs"),
        ({"bits": 9}, "input must have at least 2 bytes for 9 bits"),
        ({"output": "0000"}, "output must have 1 bytes"),
        ({"bearer": 32}, "bearer: must be from 0 to 31"),
        ({"count": "12"}, "count: must be a number"),
        ({"bits": 1 << 40}, "bits: must be from 0 to"),
        ({"direction": None}, "direction: must be a valid integer"),
    ],
)
def test_a_bad_case(change, message, tmp_path):
    document = json.loads(UEA2.read_text())
    document["cases"][0] |= change
    (tmp_path / "v.json").write_text(json.dumps(document))
    with pytest.raises(BadInputError, match=f"v.json: .*{message}"):
        load_vectors(tmp_path / "v.json")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "not valid JSON"),
        (b'{"algorithm": "uea2",\n "cases": [}', "line 2"),
        (b"[]", "must be a table of keys"),
        (b"[" * 100_000, "not valid JSON"),
        (b'{"cases": [{}]}', "algorithm: is missing"),
        (b'{"algorithm": "uea2", "cases": []}', "at least 1"),
        (b'{"algorithm": "uea2", "cases": [{}]}', "case number 1: key: is missing"),
        (b'{"algorithm": "zuc", "cases": [{}]}', "unknown algorithm 'zuc'"),
        (b'{"algorithm": "uea2", "algorithm": "uia2"}', "'algorithm' twice"),
        ("{}".encode("utf-16"), "save it as UTF-8"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_bad_vector_file(content, message, tmp_path):
    (tmp_path / "v.json").write_bytes(content)
    with pytest.raises(BadInputError, match=message):
        load_vectors(tmp_path / "v.json")
