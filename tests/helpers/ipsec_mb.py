"""Seeded cases whose answers come from libipsec-mb. Run this file to rewrite data/vectors/."""

import ctypes
import json
from functools import cache
from pathlib import Path
from random import Random

from snowrv.build.cache import cached
from snowrv.build.tools import run

HERE = Path(__file__).parent
AVAILABLE = Path("/usr/include/intel-ipsec-mb.h").exists()
ALGORITHMS = ["uea2", "uia2", "snowv", "snowv-gcm", "pdcp"]
PADDING = bytes(64)


@cache
def library():
    source = HERE / "ipsec_mb.c"
    command = ["gcc", "-shared", "-fPIC", source, "-lIPSec_MB", "-o", "shim.so"]

    def build(folder):
        run(command, cwd=folder)

    return ctypes.CDLL(cached("ipsec-mb", [source], build) / "shim.so")


def _bits_case(algorithm, random, bits):
    size = -(-bits // 8)
    key, data = random.randbytes(16), random.randbytes(size)
    count, direction = random.getrandbits(32), random.getrandbits(1)
    case = {"key": key.hex(), "count": count, "direction": direction, "bits": bits}
    out = ctypes.create_string_buffer(size + len(PADDING))
    if algorithm == "uia2":
        fresh = random.getrandbits(32)
        assert library().uia2(key, count, fresh, direction, data + PADDING, bits, out) == 0
        return case | {"fresh": fresh, "input": data.hex(), "mac": out.raw[:4].hex()}
    bearer, spare = random.getrandbits(5), -bits % 8
    function = getattr(library(), algorithm)
    if algorithm == "eia3":
        assert function(key, count, bearer, direction, data + PADDING, bits, out) == 0
        return case | {"bearer": bearer, "input": data.hex(), "mac": out.raw[:4].hex()}
    assert function(key, count, bearer, direction, data + PADDING, out, size) == 0
    output = (int.from_bytes(out.raw[:size]) >> spare << spare).to_bytes(size)
    return case | {"bearer": bearer, "input": data.hex(), "output": output.hex()}


def _snowv_case(algorithm, random, size):
    key, iv, data = random.randbytes(32), random.randbytes(16), random.randbytes(size)
    sealed = algorithm == "snowv-gcm"
    aad = random.randbytes(random.choice([0, 1, 16, 20, 250]) if sealed else 0)
    out = ctypes.create_string_buffer(size + len(PADDING))
    tag = ctypes.create_string_buffer(16) if sealed else None
    assert library().snowv(key, iv, aad + PADDING, len(aad), data + PADDING, out, size, tag) == 0
    case = {"key": key.hex(), "iv": iv.hex(), "input": data.hex(), "output": out.raw[:size].hex()}
    return case | ({"aad": aad.hex(), "tag": tag.raw.hex()} if sealed else {})


def _pdcp_case(random, size):
    """The library's UIA2 of the whole packet, and then its UEA2 of the payload and that MAC."""
    key, integrity_key, payload = random.randbytes(16), random.randbytes(16), random.randbytes(size)
    count, bearer, direction = map(random.getrandbits, (32, 5, 1))
    header = random.randbytes(random.randint(1, 4))
    mac, out = (ctypes.create_string_buffer(n + len(PADDING)) for n in (4, size + 4))
    packet, bits = header + payload + PADDING, 8 * (len(header) + size)
    assert library().uia2(integrity_key, count, bearer << 27, direction, packet, bits, mac) == 0
    assert library().uea2(key, count, bearer, direction, payload + mac.raw, out, size + 4) == 0
    texts = {"key": key, "integrity_key": integrity_key, "header": header, "input": payload}
    texts["output"] = out.raw[: size + 4]
    numbers = {"count": count, "bearer": bearer, "direction": direction}
    return numbers | {name: text.hex() for name, text in texts.items()}


def _case(algorithm, random, size):
    if algorithm in ("uea2", "uia2", "eea3", "eia3"):
        return _bits_case(algorithm, random, 8 * size - random.randrange(8))
    return _pdcp_case(random, size) if algorithm == "pdcp" else _snowv_case(algorithm, random, size)


def vector_file(algorithm, seed, sizes):
    """`sizes` are in bytes, and not zero. Lengths in bits lose up to seven bits of each."""
    random = Random(f"{algorithm} {seed}")
    cases = [_case(algorithm, random, size) for size in sizes]
    return {
        "format": 1,
        "algorithm": algorithm,
        "source": "random inputs; answers from Intel's libipsec-mb",
        "cases": [{"name": f"{len(case['input']) // 2}-bytes"} | case for case in cases],
    }


if __name__ == "__main__":
    for name in ALGORITHMS:
        document = vector_file(name, "kept", [1, 4, 8, 17, 63, 64, 129, 500, 1801])
        (HERE.parent / f"data/vectors/{name}.json").write_text(
            json.dumps(document, indent=1) + "\n"
        )
