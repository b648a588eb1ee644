"""What a program may not do: fail, leave its folder, or pass a limit."""

import os
from pathlib import Path

import pytest
from whole_programs import LINUX_GCC, files_in, linked, refusal, sha256, source, timed

from snowrv.workloads.program_folder import MAX_FILE_BYTES

HEADERS = "assert.h stdio.h stdlib.h string.h unistd.h"
LINUX_HEADERS = f"{HEADERS} pthread.h sys/socket.h sys/mman.h"

# For each argument: its first line, or why it cannot be read; and then whether it can be written.
PROBE = r"""
#include <stdio.h>
int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    char line[20] = "none";
    FILE* file = fopen(argv[i], "r");
    if (file) fgets(line, sizeof line, file);
    file = fopen(argv[i], "w");
    printf("%s %d\n", line, file && fputs("changed", file) >= 0 && !fclose(file));
  }
}
"""


def program(body, headers=HEADERS):
    includes = "".join(f"#include <{name}>\n" for name in headers.split())
    return source(f"{includes}int main(int argc, char** argv) {{ {body} }}")


@pytest.mark.parametrize("compiler", ["clang", "linux-gcc"])
def test_it_reads_only_its_folder_and_changes_nothing(here, compiler):
    secret = source("secret", "../secret.txt").resolve()
    for name in "abcd":
        source(name, f"inner/{name}")
    Path("leak").symlink_to(secret), Path("up").symlink_to(here.parent)
    Path("near").symlink_to("inner/b"), Path("loop").symlink_to("loop"), os.mkfifo("pipe")
    expected = {
        "../secret.txt": "none 0",
        "inner/../../secret.txt": "none 0",
        "/project/../secret.txt": "none 0",
        "leak": "none 0",
        "up/secret.txt": "none 0",
        "/etc/passwd": "none 0",
        "/proc/self/environ": "none 0",
        "/proc/self/cwd/inner/a": "none 0",
        "absent/file": "none 0",
        "inner": "none 0",
        "x" * 300 + "/y": "none 0",
        "inner/../inner/a": "a 1",
        "near": "b 1",
        "inner/b": "changed 1",
        str(here / "inner/c"): "c 1",
        f"up/{here.name}/inner/d": "d 1",
        "pipe": "none 1",
        "loop": "none 1",
        "/tmp/its own": "none 1",
    }
    probe = source(PROBE)
    before = files_in(here.parent)
    record = timed(probe, f"--compiler={compiler}", "--", *expected, secret)
    *lines, by_full_path = record["stdout"].splitlines()
    assert (lines, by_full_path.split()[0]) == ([*expected.values()], "none")
    assert record["files_written"]["inner/b"] == sha256("changed")
    assert sha256("secret") not in str(record)
    assert (files_in(here.parent), Path("/tmp/its own").exists()) == (before, False)


def test_a_failure_names_the_file_that_was_out_of_reach():
    assert "asked for '../in'" in refusal(1, program('return !fopen("../in", "r");'))


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("for (;;) {}", "did not end"),
        ("for (volatile int i = 0;; i++) {}", "did not end within 3,000,000 instructions"),
        ('__asm__("li a7, 500; ecall");', "system call 500"),
        ('__asm__("li a0, 1; li a1, 8; li a2, 4; li a7, 64; ecall");', "bad address 0x8"),
        ("return *(volatile int*)0;", "load access fault"),
        ('__asm__("unimp");', "illegal instruction"),
        ("return 1;", "failed with exit code 1, and so gives no figure"),
        ("assert(argc == 7);", 'assertion "argc == 7" failed: file "a program.c"'),
        ("void* volatile p = malloc(300 << 20);", "needed more than its heap of 256 MiB"),
        ("volatile char a[argc * 9 << 20]; a[0] = 1;", "overflowed its stack of 8 MiB"),
        ("static char a[1 << 20]; for (;;) write(1, a, sizeof a);", "the limit of 16 MiB"),
        ('FILE* f = fopen("f", "w"); fseek(f, 64 << 20, 0); fputc(1, f);', "the limit of 64 MiB"),
    ],
)
def test_a_program_that_goes_wrong_shows_what_it_printed(body, message):
    said = refusal(1, program(f'printf("so far"); {body}'), "--limit=3000000")
    assert (message in said, "so far" in said or "16 MiB" in said) == (True, True), said[:999]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        ("pthread_t t; pthread_create(&t, 0, malloc, 0);", "start or to wait for a thread"),
        ("fork();", "start another process"),
        ('system("touch escaped");', "start another process"),
        ("socket(AF_INET, SOCK_STREAM, 0);", "open a socket"),
        ("assert(argc == 7);", "aborted"),
        ("void* volatile p = malloc(300 << 20);", "needed more than its heap of 256 MiB"),
    ],
)
def test_what_a_linux_program_cannot_have(body, message):
    file = program(f'puts("so far"); {body}', LINUX_HEADERS)
    said = refusal(1, linked(file, LINUX_GCC, "-static", "-w"))
    assert (message in said, "so far" in said, Path("escaped").exists()) == (True, True, False)


def test_another_exit_code_can_be_the_one_that_succeeds():
    assert timed(program("return 7;"), "--exit-code=7")["exit_code"] == 7
    assert "exit code 0" in refusal(1, program("return 0;"), "--exit-code=7")


def test_files_that_are_too_large_or_too_many():
    with Path("large").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    opens = program("return !fopen(argv[1], argv[2]);")
    assert "large: a file that a program reads may have 64" in refusal(2, opens, "--", "large", "r")
    assert timed(opens, "--", "large", "w")["files_written"] == {"large": sha256("")}
    assert "input may have 64 MiB" in refusal(2, opens, "--stdin=large")
    assert "arguments may have 128 KiB" in refusal(2, opens, "--", "x" * 200_000)
    many = program('for (int i = 0;; ++i) { char n[9]; sprintf(n, "%d", i); access(n, 0); }')
    assert "may look up 10,000 paths" in refusal(2, many)


def test_a_large_zeroed_array_costs_only_what_is_touched():
    body = "static char a[{}u << 20]; volatile char* p = a; return p[sizeof a - 1]++;"
    assert timed(program(body.format(1500)))["instructions"] < 20
    assert "static data may have 1,664 MiB" in refusal(2, program(body.format(1700)))


def test_options_that_make_no_sense():
    for arguments, message in [
        (["-I", "absent"], "absent: no such folder"),
        (["--stdin=absent"], "absent: No such file"),
        (["--compiler=linux-gcc", "--core=cv32e40x"], "only for RV64"),
    ]:
        assert message in refusal(2, program(""), *arguments)
    assert "--compiler linux-clang" in refusal(2, program("", "sys/socket.h"))
    cpp = source("#include <vector>\nint main() {}", "a.cpp")
    assert "no standard library for C++" in refusal(2, cpp, "--core=cv32e40x")
