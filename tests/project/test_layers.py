"""What import-linter cannot see: which names each part of the machinery may know."""

import re

import pytest

from snowrv.spec.isa.loading import built_in_isa
from snowrv.support import paths

pytestmark = pytest.mark.quick


def test_no_generator_and_no_glue_names_an_instruction():
    folders = [
        paths.PACKAGE,
        paths.SPIKE_EXT,
        paths.GEM5_MODEL,
        paths.LLVM_PATCH / "source",
        paths.RTL / "bench",
    ]
    stems = "|".join(
        instruction.function.partition("_")[0] for instruction in built_in_isa().instructions
    )
    files = [path for folder in folders for path in folder.rglob("*") if path.is_file()]
    glue = [
        path
        for path in files
        if not {"test", "__pycache__"} & {*path.parts[len(paths.ROOT.parts) :]}
        and path.name != "expected.hpp"
    ]
    assert len(glue) > 100
    assert [
        path.name for path in glue if re.search(stems, path.read_text("utf-8"), re.IGNORECASE)
    ] == []


def lines_with(pattern, *places):
    files = [file for place in places for file in [place, *place.rglob("*")] if file.is_file()]
    sources = [file for file in files if file.suffix != ".pyc"]
    assert sources
    lines = (line.strip() for file in sources for line in file.read_text("utf-8").splitlines())
    return [line for line in lines if re.search(pattern, line, re.IGNORECASE)]


@pytest.mark.parametrize("layer", ["measure", "study", "discover", "report", "api.py"])
def test_nothing_above_the_protocol_names_a_simulator(layer):
    assert lines_with("spike|gem5", paths.PACKAGE / layer) == []


def test_the_machinery_names_no_cipher_and_no_implementation():
    names = r"snow(?!rv)|u[ei]a2|n[eic]a4|pdcp|aes256|\"(rvv|zvk|sdr|stepwise|micro)\""
    found = lines_with(names, paths.PACKAGE, paths.SPIKE_EXT, paths.KERNELS / "harness")
    # Migrations know what releases had. The rest is what the product is called, a file of the
    # extras, and the manual's notice on patents.
    allowed = r"laboratory for the SNOW ciphers|SnowObjects\.py|patents"
    found = set(found) - set(lines_with(names, paths.PACKAGE / "support/migrations.py"))
    assert [line for line in found if not re.search(allowed, line)] == []


def test_the_search_names_no_cipher_and_no_benchmark():
    names = r"sha-?\d|sigma|\baes|chacha|(?<!zlib\.)crc|md5|s-?box|\bntt|embench|coremark"
    assert lines_with(names, paths.PACKAGE / "discover", paths.PACKAGE / "build/selection") == []


def test_the_tests_mirror_the_layers():
    def folders(parent):
        return {path.name for path in parent.iterdir() if path.is_dir() and path.name[0] != "_"}

    assert folders(paths.PACKAGE) == folders(paths.ROOT / "tests") - {
        "data",
        "examples",
        "helpers",
        "project",
    }
