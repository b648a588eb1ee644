"""Every kernel on the simulator, which also faults any access outside the call's buffers."""

import json
from dataclasses import replace
from random import Random

import ipsec_mb
import pytest
from common import (
    DATA,
    PUBLISHED,
    VLENS,
    core_with,
    each_kernel,
    is_vector,
    needs_ipsec_mb,
    needs_published,
    on_plain_spike,
    vector_file_names,
)
from elftools.elf.elffile import ELFFile

from snowrv.build.kernels import build_kernel
from snowrv.measure.known_answers import check_file, check_files, first_problems
from snowrv.measure.leakage import timing_verdict
from snowrv.workloads.calls import PLACEMENTS, Placement, Word
from snowrv.workloads.catalogue import find_kernel, find_workload, kernels_of
from snowrv.workloads.vectors import load_vectors

each_vlen = pytest.mark.parametrize("vlen", VLENS)


def assert_right(kernel, trials, vlen=256):
    problems = first_problems(kernel, core_with(vlen), trials)
    assert problems == [None] * len(trials)


@needs_published
@each_vlen
@each_kernel(only=lambda kernel: not kernel.algorithm.startswith("aes"))
def test_published_vectors(kernel, vlen):
    for name in vector_file_names(kernel):
        file = load_vectors(PUBLISHED / f"{name}.json")
        assert check_file(file, kernel, core_with(vlen)).failures == []


@needs_published
@pytest.mark.parametrize(
    "path", sorted(PUBLISHED.glob("third-party/*.json")), ids=lambda path: path.stem
)
def test_third_party_vectors_on_every_implementation(path):
    verdicts = check_files([file := load_vectors(path)], None, core_with(256))
    failures = {verdict.kernel.impl: verdict.failures for verdict in verdicts}
    assert failures == {impl: [] for impl in kernels_of(file.algorithm)}


@each_vlen
@each_kernel(*ipsec_mb.ALGORITHMS)
def test_kept_vectors(kernel, vlen):
    file = load_vectors(DATA / f"vectors/{kernel.algorithm}.json")
    assert check_file(file, kernel, core_with(vlen)).failures == []


@each_kernel(*ipsec_mb.ALGORITHMS, only=lambda kernel: not is_vector(kernel))
def test_scalar_kernels_build_with_the_gnu_toolchain(kernel):
    file = load_vectors(DATA / f"vectors/{kernel.algorithm}.json")
    assert "riscv64-unknown-elf-gcc" in build_kernel(kernel, "gcc").compiler
    assert check_file(file, kernel, core_with(128), "gcc").failures == []


@needs_ipsec_mb
@each_vlen
@each_kernel(*ipsec_mb.ALGORITHMS)
def test_random_cases_from_ipsec_mb(kernel, vlen, tmp_path):
    random = Random(f"{kernel} {vlen}")
    longest = 300 if kernel.impl == "reference" else 5000
    sizes = [random.randint(1, random.choice([40, 300, longest])) for _ in range(25)]
    path = tmp_path / "cases.json"
    path.write_text(json.dumps(ipsec_mb.vector_file(kernel.algorithm, vlen, sizes)))
    assert check_file(load_vectors(path), kernel, core_with(vlen)).failures == []


@each_vlen
@each_kernel(only=lambda kernel: kernel.impl != "reference")
def test_every_short_length_and_the_edges_of_each_fast_path(kernel, vlen):
    random = Random(vlen)
    edges = [256, 448, 512, 768, 1024, 1760, 2048, 4096]
    sizes = [*range(200), *(edge + step for edge in edges for step in (-16, -1, 0, 1, 16))]
    trials = [
        find_workload(kernel.algorithm).sample(random, size).calls(placement)
        for size in sizes
        for placement in (Placement(), Placement(size % 2 == 0, *random.choices(range(64), k=2)))
    ]
    assert_right(kernel, trials, vlen)


@each_vlen
@each_kernel(only=is_vector)
def test_the_shortest_vl_that_hardware_may_give(kernel, vlen):
    random, workload = Random(vlen), kernel.workload
    sizes = [*range(1, 600, 7), *range(600, 2400, 61)]
    calls = [
        call for size in sizes for call in workload.sample(random, size).calls(PLACEMENTS[size % 2])
    ]
    for count in (5, 6, 9, 11, 13, 17, 27, 35, 50):
        rows = [workload.sample(random, 150).arguments(Placement()) for _ in range(count)]
        calls.append(workload.batch_call(rows))
    assert_right(kernel, [[replace(call, shortest_vl=True)] for call in calls], vlen)


@each_kernel()
def test_every_pair_of_alignments(kernel):
    size = 9 if kernel.impl == "reference" else 203
    stream = find_workload(kernel.algorithm).sample(Random(1), size)
    placements = [Placement(False, a, b) for a in range(8) for b in range(8)]
    assert_right(kernel, [stream.calls(placement) for placement in placements])


@each_kernel("uea2", "uia2")
def test_every_bit_length_ignores_spare_input_bits(kernel):
    random, kind = Random(2), find_workload(kernel.algorithm)
    sizes = [(bits, -(-bits // 8)) for bits in range(131)]
    streams = [kind.sample(random, size, bits=bits, input=b"\xff" * size) for bits, size in sizes]
    assert_right(kernel, [it.calls(PLACEMENTS[it["bits"] % 2]) for it in streams])


@each_kernel("uea2", "uia2")
def test_higher_bits_of_bearer_and_direction_are_ignored(kernel):
    (call,) = find_workload(kernel.algorithm).sample(Random(3), 20).calls(Placement())
    call.arguments[3] = Word(call.arguments[3].value | 0xFFFFFFFE)
    if kernel.algorithm == "uea2":
        call.arguments[2] = Word(call.arguments[2].value | 0xFFFFFFE0)
    assert_right(kernel, [[call]])


@pytest.mark.parametrize("vlen", [128, 256, 512, 1024])
@each_kernel(only=is_vector)
def test_batches_of_like_lengths_which_run_side_by_side(kernel, vlen):
    random, kind = Random(vlen), find_workload(kernel.algorithm)

    def row(size):
        in_bits = kernel.algorithm in ("uea2", "uia2") and size
        extra = {"bits": 8 * size - random.randrange(8)} if in_bits else {}
        extra |= {"aad": random.randbytes(size % 20)} if kernel.algorithm.endswith("gcm") else {}
        placement = Placement(random.random() < 0.5, *random.choices([0, 4, 8, 36], k=2))
        return kind.sample(random, size, **extra).arguments(placement)

    shapes = [(8, 0, 0), (8, 0, 3), (16, 64, 64), (17, 60, 70), (9, 100, 330), (40, 500, 650)]
    trials = [
        [kind.batch_call([row(random.randint(low, high)) for _ in range(count)])]
        for count, low, high in shapes
    ]
    # Whole 64-byte blocks only; then lengths that differ by a multiple of sixteen blocks.
    whole = [kind.sample(random, 128).arguments(Placement()) for _ in range(16)]
    trials += [[kind.batch_call(whole)], [kind.batch_call([row(n) for n in [70, 1094] * 9])]]
    assert_right(kernel, trials, vlen)


@each_vlen
@each_kernel()
def test_batches_of_mixed_lengths(kernel, vlen):
    random, kind = Random(vlen), find_workload(kernel.algorithm)
    lengths = [0, 1, 31, 64, 100] + ([] if kernel.impl == "reference" else [255, 256, 700, 1500])
    trials = []
    for count in (0, 1, 3, 8, 17, 33):
        sizes = [*random.choices(lengths, k=count)[1:], 0][:count]
        random.shuffle(sizes)
        for placements in (PLACEMENTS[:1], PLACEMENTS):
            rows = [kind.sample(random, it).arguments(random.choice(placements)) for it in sizes]
            trials.append([kind.batch_call(rows)])
    assert_right(kernel, trials, vlen)


@each_kernel("snowv-gcm", "aes256-gcm")
def test_associated_data_of_many_lengths(kernel):
    random, kind = Random(4), find_workload(kernel.algorithm)
    streams = [
        kind.sample(random, size % 40, aad=random.randbytes(size)) for size in range(0, 600, 23)
    ]
    assert_right(kernel, [it.calls(placement) for it in streams for placement in PLACEMENTS])


@each_kernel("snowv-gcm", "aes256-gcm")
def test_any_change_makes_open_refuse_and_write_nothing(kernel):
    stream = find_workload(kernel.algorithm).sample(Random(5), 50, aad=b"header")

    def flipped(data, index):
        return data[:index] + bytes([data[index] ^ 0x80]) + data[index + 1 :]

    forgeries = [stream.replaced(tag=flipped(stream["tag"], index)) for index in range(16)]
    for field in ("output", "aad", "iv", "key"):
        forgeries.append(stream.replaced(**{field: flipped(stream[field], 0)}))
    trials = [
        [forged.open_call(where, genuine=False)] for forged in forgeries for where in PLACEMENTS
    ]
    assert {call.returns for (call,) in trials} == {-1}
    assert_right(kernel, trials)


@each_kernel()
def test_only_kernels_without_look_up_tables_are_constant_time(kernel):
    aes_does_it_all = kernel.impl == "zvk" and kernel.algorithm not in ("uea2", "uia2")
    expected = kernel.impl.startswith(("sdr", "snow")) or aes_does_it_all
    assert timing_verdict(kernel, core_with(256)).constant_time == expected


@pytest.mark.parametrize("vlen", [128, 512, 1024])
@each_kernel(only=lambda kernel: kernel.impl == "snow")
def test_snow_is_constant_time_on_the_paths_of_other_widths(kernel, vlen):
    assert timing_verdict(kernel, core_with(vlen)).constant_time


@each_kernel(only=is_vector)
def test_the_same_program_runs_on_the_unmodified_spike_program(kernel, tmp_path):
    (call, *_) = find_workload(kernel.algorithm).sample(Random(6), 333).calls(PLACEMENTS[1])
    image, memory, _ = on_plain_spike(build_kernel(kernel), [call], 512, tmp_path)
    results = [buffer for buffer in call.memory() if buffer.expected]
    assert results
    assert [image.read(it, memory) for it in results] == [it.expected for it in results]


@pytest.mark.parametrize("impl", kernels_of("nea4"))
def test_snowv_and_its_descendants_can_be_linked_together(impl):
    def exported(algorithm):
        with build_kernel(find_kernel(algorithm, impl)).elf.open("rb") as file:
            symbols = ELFFile(file).get_section_by_name(".symtab").iter_symbols()
            names = {it.name for it in symbols if it["st_info"]["bind"] == "STB_GLOBAL"}
        return {name for name in names if "snow" in name or "nea4" in name}

    snowv, snowvi, nea4 = map(exported, ("snowv", "snowvi", "nea4"))
    assert len(snowv | snowvi | nea4) == 3 * len(snowv) > 0
