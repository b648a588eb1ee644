"""For the tests of whole programs."""

import hashlib
import json
import subprocess
from pathlib import Path

import pytest
from common import DATA, needs_gem5, snowrv, succeeds

PROGRAMS = DATA / "programs"
GCC, LINUX_GCC = "riscv64-unknown-elf-gcc", "riscv64-linux-gnu-gcc"
NO_LIBRARY = [GCC, "-nostdlib", "-static"]
SEMIHOSTED = [GCC, "-O2", "--specs=picolibc.specs", "--oslib=semihost", "--crt0=semihost"]
SEMIHOSTED += ["-mcmodel=medany", "-Wl,--defsym=__ram_size=0x400000"]
RV32 = ["-march=rv32im", "-mabi=ilp32"]
RTL = ["--sim=rtl", "--core=cv32e40x"]

_OF_RV64 = [
    pytest.param([], id="spike"),
    pytest.param(["--sim=gem5", "--core=minor"], marks=needs_gem5, id="minor"),
    pytest.param(["--sim=gem5", "--core=ooo"], marks=needs_gem5, id="o3"),
]
each_rv64_simulator = pytest.mark.parametrize("sim", _OF_RV64)
each_simulator = pytest.mark.parametrize("sim", [*_OF_RV64, pytest.param(RTL, id="rtl")])


def source(text, name="a program.c"):
    """In the current folder."""
    (file := Path(name)).parent.mkdir(parents=True, exist_ok=True)
    file.write_text(text)
    return file


def linked(file, *command):
    subprocess.run([*command, file, "-o", elf := Path(f"{file.stem}.elf")], check=True)
    return elf


def timed(*arguments):
    return json.loads(succeeds("time", "--json", *arguments).stdout)


def refusal(status, *arguments):
    """Its message, on one line. It must give no figure."""
    done = snowrv("time", *arguments)
    assert (done.returncode, done.stdout) == (status, ""), done.stderr
    return " ".join(done.stderr.split())


def sha256(text):
    return hashlib.sha256(text.encode()).hexdigest()


def files_in(folder):
    files = (path for path in sorted(folder.rglob("*")) if path.is_file())
    return {str(f.relative_to(folder)): hashlib.sha256(f.read_bytes()).hexdigest() for f in files}
