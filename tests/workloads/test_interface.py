"""A workspace's workload, with all that an interface can say."""

import json

import pytest
from common import edit, snowrv, succeeds

# A toy: each byte has the key and the small numbers added to it, and the tag sums all of them.
MANIFEST = """
[speedups]
speedup_over_toy = { over = ["tables"], title = "the toy", heading = "/toy" }

[algorithms.toy]
sources.tables = ["toy.c"]
interface.function = "toy_seal"
interface.open = "toy_open"
interface.reference = "toy.py:seal"
interface.arguments = [
    "key: in[1]", "count: u32", "bearer: u5", "wide: u64", "aad: in[]", "aad_bits: bits(aad)",
    "input: in[]", "output: out[input]", "bytes: bytes(input)", "tag: out[1]",
]
"""
KERNEL = """#include <stddef.h>
#include <stdint.h>
#define HEAD const uint8_t *key, uint32_t count, uint32_t bearer, uint64_t wide, \\
  const uint8_t *aad, size_t aad_bits, const uint8_t *in, uint8_t *out, size_t bytes
#define SHIFT (uint8_t)(*key + (count >> 24) + bearer + (wide >> 56))
static uint8_t sum(const uint8_t* data, size_t size) {
  uint8_t total = 0;
  while (size--) total += *data++;
  return total;
}
void toy_seal(HEAD, uint8_t* tag) {
  for (size_t i = 0; i < bytes; i++) out[i] = in[i] + SHIFT;
  *tag = sum(aad, (aad_bits + 7) / 8) + sum(out, bytes) + aad_bits;
}
int toy_open(HEAD, const uint8_t* tag) {
  if (*tag != (uint8_t)(sum(aad, (aad_bits + 7) / 8) + sum(in, bytes) + aad_bits)) return -1;
  for (size_t i = 0; i < bytes; i++) out[i] = in[i] - SHIFT;
  return 0;
}
"""
REFERENCE = """
def seal(key, count, bearer, wide, aad, aad_bits, message):
    print("what a reference prints is not its answer")
    shift = key[0] + (count >> 24) + bearer + (wide >> 56)
    sealed = bytes((byte + shift) % 256 for byte in message)
    return sealed, bytes([(sum(aad) + sum(sealed) + aad_bits) % 256])
"""
# The shift is 1 + 2 + 3 + 4 = 10, and the tag is 0x20 + 0x0a + 0x0b + 5.
CASE = {"key": "01", "count": 2 << 24, "bearer": 3, "wide": 4 << 56, "aad": "20", "aad_bits": 5}
CASE |= {"input": "0001", "output": "0a0b", "tag": "3a"}


@pytest.fixture
def toy(own):
    with (own / "kernels/kernels.toml").open("a") as file:
        file.write(MANIFEST)
    (own / "kernels/toy.c").write_text(KERNEL)
    (own / "kernels/toy.py").write_text(REFERENCE)
    (own / "toy.json").write_text(json.dumps({"algorithm": "toy", "cases": [CASE]}))
    return own


def test_ten_arguments_with_associated_data_a_tag_and_a_bit_length(toy):
    assert "1 of 1 cases passed" in succeeds("check", "toy.json").stdout
    for options in ([], ["--streams=3"], ["--cold", "--out-of-place"], ["--compiler=gcc"]):
        assert json.loads(succeeds("run", "toy", "--impl=tables", "--json", *options).stdout)[
            "verified"
        ]


def test_a_workspace_declares_its_own_speed_up(toy):
    axes = 'axes = { algorithm = "speck", impl = "xspeck" }'
    edit(toy / "kernels/kernels.toml", 'over = ["tables"]', 'over = ["xspeck"]')
    (toy / "s.toml").write_text(
        f'format = 1\ntitle = "t"\n{axes}\ntables.values = "speedup_over_toy"'
    )
    assert "/toy Speck64/128 1.00×" in " ".join(succeeds("study", "s.toml").stdout.split())


@pytest.mark.parametrize(
    ("file", "old", "new", "status", "message"),
    [
        ("toy.c", "return -1;", "{}", 1, "toy_open wrote memory"),
        ("toy.c", "return -1;", "return 0;", 1, "toy_open returned 0, not -1"),
        ("toy.c", "+ sum(out, bytes) +", "+", 1, "tag differs"),
        ("kernels.toml", "u64", "u65", 2, "past the limit of 64"),
        ("kernels.toml", "wide: u64", "wide: long", 2, "must be NAME: KIND"),
        ("kernels.toml", "wide: u64", "count: u64", 2, "each with its own name"),
        ("kernels.toml", "tag: out[1]", "tag: out[]", 2, "must have the form"),
        ("kernels.toml", "tag: out[1]", "tag: out[2..1]", 2, "the smaller size first"),
        ("kernels.toml", "tag: out[1]", "tag: out[0..1]", 2, "at least one byte"),
        ("kernels.toml", "tag: out[1]", "tag: out[2..4]", 2, "tag: must have from 2 to 4 bytes"),
        ("kernels.toml", "out[input]", "out[input+1]", 2, "3 bytes, 1 more than input does"),
        ("kernels.toml", "out[input]", "out[input+9999999]", 2, "past the limit"),
        ("kernels.toml", "wide: u64", "wide: header[4]", 2, "must have the form"),
        ("kernels.toml", ".open =", ".open_batch =", 2, "open_batch needs open"),
        (
            "kernels.toml",
            "interface.open",
            "interface.timed_sizes.tag = 1\ninterface.open",
            2,
            "within",
        ),
        ("kernels.toml", "bits(aad)", "bits(add)", 2, "Did you mean 'aad'"),
        ("kernels.toml", ', "tag: out[1]"', "", 2, "open needs an output of fixed size"),
        ("kernels.toml", 'interface.reference = "toy.py:seal"', "", 2, "needs a reference"),
        ("kernels.toml", "interface.open", "interface.key_bytes = 1\ninterface.open", 2, "either"),
    ],
)
def test_a_mistake_that_check_finds(toy, file, old, new, status, message):
    edit(toy / "kernels" / file, old, new)
    done = snowrv("check", "toy.json")
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (
            "return sealed, ",
            "return ",
            "seal must return 1500 bytes for output, then 1 bytes for tag",
        ),
        ("def seal", "def seel", "toy.py: define the function seal"),
        ("def seal", "def seal seal", "toy.py:2: SyntaxError"),
        ("    print", "    import absent; print", "toy.py:3: ModuleNotFoundError"),
        ("    print", "    import os; os._exit(7); print", "toy.py: Python ended with status 7"),
    ],
)
def test_a_mistake_in_the_reference(toy, old, new, message):
    edit(toy / "kernels/toy.py", old, new)
    done = snowrv("run", "toy", "--impl=tables")
    assert (done.returncode, message in done.stderr, "Traceback" in done.stderr) == (2, True, False)
