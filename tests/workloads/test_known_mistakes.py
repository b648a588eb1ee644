"""Inputs that have exposed bugs in other implementations of these ciphers."""

from random import Random

import snow3g
from cases import WITH_AAD
from common import core_with, each_kernel_and_vlen
from views import CHUNK_BYTES, STATE_BYTES

from snowrv.measure.known_answers import first_problems
from snowrv.workloads.calls import Buffer, Call, Placement
from snowrv.workloads.catalogue import find_workload

OUT_OF_PLACE = Placement(in_place=False)  # the output starts as 0xFF bytes


def problem(kernel, vlen, calls):
    return first_problems(kernel, core_with(vlen), [calls])[0]


def sample(kernel, size, **inputs):
    return find_workload(kernel.algorithm).sample(Random(size), size, **inputs)


@each_kernel_and_vlen("uea2", vlens=[256])
def test_the_last_word_of_exactly_32_or_64_bits_is_encrypted(kernel, vlen):
    streams = [sample(kernel, 4), sample(kernel, 8)]
    assert all(stream["output"][-4:] != stream["input"][-4:] for stream in streams)
    assert (
        problem(kernel, vlen, [call for stream in streams for call in stream.calls(Placement())])
        is None
    )


@each_kernel_and_vlen("pdcp", vlens=[256])
def test_the_last_word_of_a_packet_which_is_its_mac_is_encrypted(kernel, vlen):
    packets = [sample(kernel, 0), sample(kernel, 4)]
    for packet in packets:
        clear, numbers = (
            packet["header"] + packet["input"],
            (packet["count"], packet["bearer"] << 27),
        )
        mac = snow3g.uia2(
            packet["integrity_key"], *numbers, packet["direction"], clear, 8 * len(clear)
        )
        assert packet["output"][-4:] != mac
    assert (
        problem(kernel, vlen, [call for packet in packets for call in packet.calls(Placement())])
        is None
    )


@each_kernel_and_vlen(vlens=[256])
def test_one_byte_between_guards(kernel, vlen):
    assert problem(kernel, vlen, sample(kernel, 1).calls(Placement(True, 5))) is None


@each_kernel_and_vlen(vlens=[256])
def test_length_zero_reads_nothing(kernel, vlen):
    assert problem(kernel, vlen, sample(kernel, 0).calls(OUT_OF_PLACE)) is None


@each_kernel_and_vlen("uea2", "snowv", "snowvi", "nea4", vlens=[256])
def test_two_contexts_used_in_turn(kernel, vlen):
    random, sizes = Random(1), [CHUNK_BYTES, 3 * CHUNK_BYTES, 0, 21]
    cipher, key_bytes = ("snow3g", 16) if kernel.algorithm == "uea2" else (kernel.algorithm, 32)

    def keystream(key, iv):
        if cipher == "snow3g":
            return snow3g.keystream(key, iv, sum(sizes))
        return sample(kernel, 0, key=key, iv=iv, input=bytes(sum(sizes)))["output"]

    def context():
        key, iv = random.randbytes(key_bytes), random.randbytes(16)
        state = Buffer("state", random.randbytes(STATE_BYTES), writable=True, misalignment=8)
        yield Call(f"snow_{cipher}_init", [state, Buffer("key", key), Buffer("iv", iv)])
        stream = keystream(key, iv)
        for size in sizes:
            yield Call(
                f"snow_{cipher}_xor", [state, *OUT_OF_PLACE.text(bytes(size), stream[:size]), size]
            )
            stream = stream[size:]

    calls = [call for pair in zip(context(), context(), strict=True) for call in pair]
    assert problem(kernel, vlen, calls) is None


@each_kernel_and_vlen(vlens=[256])
def test_eight_streams_keep_their_own_keystreams(kernel, vlen):
    keys = {name: key for name, key in sample(kernel, 0).values.items() if name.endswith("key")}
    rows = [sample(kernel, 20 + 37 * lane, **keys).arguments(OUT_OF_PLACE) for lane in range(8)]
    assert problem(kernel, vlen, [find_workload(kernel.algorithm).batch_call(rows)]) is None


@each_kernel_and_vlen("uea2", vlens=[256])
def test_thirteen_bits_into_a_destination_of_ones(kernel, vlen):
    stream = sample(kernel, 2, bits=13, input=b"\xff\xff")
    assert stream["output"][1] & 0b111 == 0
    assert problem(kernel, vlen, stream.calls(OUT_OF_PLACE)) is None


@each_kernel_and_vlen("snowv-gcm", "nca4", "nia4", "pdcp", vlens=[256])
def test_the_tag_of_a_source_at_an_odd_address(kernel, vlen):
    stream = sample(
        kernel, 300, **({"aad": bytes(range(21))} if kernel.algorithm in WITH_AAD else {})
    )
    assert problem(kernel, vlen, stream.calls(Placement(False, input_offset=1))) is None
