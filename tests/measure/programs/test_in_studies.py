"""Whole programs in studies: their files in the cache's key, and ratios only of equal results."""

import re
from pathlib import Path

import pytest
from common import snowrv, succeeds
from distributed import LocalCluster
from whole_programs import source

from snowrv import api

CHAIN = ".globl main\n.balign 64\nmain: .rept 100; mul a0, a0, a0; .endr; li a0, 0; ret\n"
VARIANTS = r"""
#include <assert.h>
#include <stdio.h>
#include <time.h>
int main(void) {
  for (volatile int i = 0; i < ROUNDS; ++i) {}
  printf("took %ld\nanswer %d\n", (long)clock(), ANSWER);
  fprintf(fopen("log.txt", "w"), "%d", LOGGED);
  assert(ANSWER);
  return STATUS;
}
"""
READER = r"""
#include <stdio.h>
int main(int argc, char** argv) {
  FILE* const file = fopen(argv[1], "r");
  printf("%c%c%s", file ? fgetc(file) : '-', getchar(), SUFFIX);
}
"""
READING = """
[programs.reader]
files = "reader.c"
defines = 'SUFFIX=" ."'
arguments = "input"
stdin = "typed"
[axes]
algorithm = "reader"
core = ["inorder", "x60"]
"""
TIMES = "[may_differ]\nlines = '^took '\n"


def study(text):
    return source(f'format = 1\ntitle = "t"\n{text}', "study.toml")


def variants(rest, **changes):
    source(VARIANTS, "v.c")
    usual = {"ROUNDS": 100_000, "ANSWER": 42, "LOGGED": 1, "STATUS": 0}
    series = "".join(
        f'[[series]]\nlabel = "{label}"\ndefines = {[f"{k}={v}" for k, v in values.items()]}\n'
        for label, values in {"slow": usual, "fast": usual | {"ROUNDS": 1} | changes}.items()
    )
    return study(f'[axes]\nalgorithm = "v.c"\n{series}[[tables]]\nvalues = "gain"\n{rest}')


def test_a_study_sees_an_edit():
    source(CHAIN, "chain.S")
    axes = 'algorithm = "chain.S"\nset = { latency.multiply = [3, 5], l1i.miss_cycles = 0 }'
    assert list(api.study(study(f"[axes]\n{axes}"))["cycles"]) == [300, 500]
    source(CHAIN.replace("100", "10"), "chain.S")
    frame = api.study("study.toml")
    assert (list(frame["cycles"]), frame["verified"].any()) == ([30, 50], False)


def test_equal_results_give_a_ratio():
    assert api.study(variants(TIMES))["gain"][1] > 20
    assert api.study(variants(TIMES + "files = '*.txt'", LOGGED=2))["gain"][1] > 20


@pytest.mark.parametrize(
    ("rest", "changes", "message"),
    [
        ("", {}, "its stdout has 'took"),
        (TIMES, {"ANSWER": 41}, r"has 'answer 41\n' in place of 'answer 42\n'"),
        (TIMES, {"LOGGED": 2}, "differ in the file log.txt"),
        (TIMES, {"STATUS": 1}, "failed with exit code 1"),
        (TIMES, {"ANSWER": 0}, "assertion"),
    ],
)
def test_a_broken_variant_is_no_speed_up(rest, changes, message):
    done = snowrv("study", variants(rest, **changes))
    assert (done.returncode, message in done.stderr) == (1, True), done.stderr
    assert set(re.findall(r"[\d.]+×", done.stdout)) == {"1.00×"}


def test_nor_in_the_default_table_of_series():
    file = variants(TIMES, ANSWER=41)
    file.write_text(file.read_text().replace('[[tables]]\nvalues = "gain"', ""))
    done = snowrv("study", file)
    assert (done.returncode, "%" in done.stdout) == (1, False), done.stdout


def test_nor_in_a_figure_over_another_program():
    for name in "ab":
        source(f"#include <stdio.h>\nint main(void) {{ putchar({ord(name) + 128}); }}", f"{name}.c")
    figure = '{ value = "cycles", where.algorithm = "a.c", over.algorithm = "b.c" }'
    axes = '[axes]\nalgorithm = ["a.c", "b.c"]'
    done = snowrv("study", study(f'findings = "It is {{it}}."\nfigures.it = {figure}\n{axes}'))
    assert (done.returncode, "×" in done.stdout, "no ratio" in done.stderr) == (1, False, True)


def test_all_that_it_read_is_in_the_key(no_points):
    def printed_and_cached():
        cached = re.search(r"(\d) of 2 points are cached", succeeds("study", file).stderr)[1]
        return {*api.study(file)["stdout"]}, int(cached)

    file = study(READING)
    source(READER, "reader.c"), source("1", "typed")
    assert printed_and_cached() == ({"-1 ."}, 0)
    source("a", "input")
    assert printed_and_cached() == ({"a1 ."}, 0)
    source("b", "input")
    assert printed_and_cached() == ({"b1 ."}, 0)
    source("unread", "other")
    assert printed_and_cached() == ({"b1 ."}, 2)
    source("2", "typed")
    assert printed_and_cached() == ({"b2 ."}, 0)


def test_it_runs_in_the_studys_folder_and_its_files_travel(no_points, here, monkeypatch):
    file = study(READING).resolve()
    source(READER, "reader.c"), source("1", "typed"), source("a", "input")
    monkeypatch.chdir(here.parent)
    source("x", "input")
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, protocol="tcp", **options) as cluster:
        frame = api.study(file, scheduler=cluster.scheduler_address)
    assert ({*frame["stdout"]}, Path("input").read_text()) == ({"a1 ."}, "x")
