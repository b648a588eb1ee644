"""What unprotect promises in snow.h. The buffers and verdicts are spelt out here."""

from functools import cache
from random import Random

from cases import flipped, varied
from common import core_with, each_kernel_and_vlen

from snowrv.measure.known_answers import first_problems
from snowrv.workloads.calls import Buffer, Call, Number, StructArray

pytestmark = each_kernel_and_vlen("pdcp")

MAC_BYTES = 4
CHANGES = [
    *((field, 0) for field in ("key", "integrity_key", "count", "bearer", "direction")),
    *(("header", index) for index in (0, -1)),
    *(("output", index) for index in (0, *range(-MAC_BYTES, 0))),
]


def job(packet, is_genuine, random):
    """At any alignment, and in place or into a buffer of ones."""
    header, size = packet["header"], len(packet["input"])
    received = header + packet["output"]
    released = header + (packet["input"] if is_genuine else bytes(size)) + bytes(MAC_BYTES)
    if random.getrandbits(1):
        source = target = Buffer("packet", received, True, released, random.randrange(64))
    else:
        source = Buffer("in", received, misalignment=random.randrange(64))
        target = Buffer("out", b"\xff" * len(received), True, released, random.randrange(64))
    keys = [Buffer(name, packet[name], misalignment=size % 8) for name in ("key", "integrity_key")]
    numbers = [Number(packet[name], 32) for name in ("count", "bearer", "direction")]
    return [*keys, *numbers, len(header), source, target, size]


def assert_right(kernel, vlen, calls):
    assert first_problems(kernel, core_with(vlen), [[call] for call in calls]) == [None] * len(
        calls
    )


@cache
def single_packets():
    random, calls = Random(0), []
    for size, header in [(0, 1), (1, 4), (40, 2), (301, 3)]:
        packet = varied("pdcp", random, size, header=random.randbytes(header))
        calls.append(Call("snow_pdcp_unprotect", job(packet, True, random), returns=0))
        calls += [
            Call("snow_pdcp_unprotect", job(flipped(packet, *change), False, random), returns=-1)
            for change in CHANGES
        ]
    return calls


def test_any_change_gives_a_false_mac_and_no_plaintext(kernel, vlen):
    assert_right(kernel, vlen, single_packets())


@cache
def batch(genuine, longest):
    random, rows = Random(f"{genuine}"), []
    for is_genuine in genuine:
        packet = varied("pdcp", random, random.randint(0, random.choice([40, longest])))
        received = packet if is_genuine else flipped(packet, *random.choice(CHANGES))
        rows.append(job(received, is_genuine, random))
    wanted = bytes(0 if is_genuine else 0xFF for is_genuine in genuine)
    verdicts = Buffer("verdicts", b"\x55" * len(rows), True, wanted)
    return Call("snow_pdcp_unprotect_batch", [StructArray(rows), len(rows), verdicts])


def test_each_packet_of_a_batch_has_its_own_verdict(kernel, vlen):
    patterns = [(), (True,), (False,), (True,) * 9, (False,) * 9, (True, False) * 3]
    if kernel.impl != "reference":
        patterns += [tuple(index != forged for index in range(17)) for forged in (0, 7, 16)]
        patterns.append(tuple(Random(0).choices([True, False], k=131)))
    longest = 60 if kernel.impl == "reference" else 600
    assert_right(kernel, vlen, [batch(pattern, longest) for pattern in patterns])
