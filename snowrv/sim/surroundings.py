"""Runs a simulator, and answers the host in spike-ext/host, which serves a whole program."""

import hashlib
import os
import socket
import struct
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, field
from io import BufferedRWPair
from pathlib import Path

from snowrv.build.program import PAGE, STACK_BYTES, Program
from snowrv.build.tools import run
from snowrv.errors import BadInputError, SnowrvError
from snowrv.sim.job import program_memory
from snowrv.spec.core import Core
from snowrv.workloads.calls import Call
from snowrv.workloads.invocation import Invocation
from snowrv.workloads.program_folder import MAX_FILE_BYTES, NAME, ProgramFolder, shown

MAX_PATHS, MAX_READ_BYTES = 10_000, 256 << 20

_NUMBER = struct.Struct("<Q")
_PROGRAM_NAME = "program"  # whatever its file is called, so that two can print the same
_RANDOM_BYTES = bytes(range(16, 32))  # for glibc's stack protector
_AT_PHDR, _AT_PHENT, _AT_PHNUM, _AT_PAGESZ, _AT_ENTRY, _AT_CLKTCK, _AT_RANDOM = (
    3,
    4,
    5,
    6,
    9,
    17,
    25,
)


@dataclass
class Effects:
    """What a whole program has done to its surroundings. Paths are the program's own."""

    stdout: str = ""
    stderr: str = ""
    read: dict[str, str] = field(default_factory=dict)  # the state of each path that it looked up
    written: dict[str, str] = field(default_factory=dict)  # a digest of each file


def _initial_stack(program: Program, arguments: Sequence[str]) -> bytes:
    """As Linux lays it out: the arguments, an empty environment, and the auxiliary vector."""
    texts = [os.fsencode(each) + b"\0" for each in (_PROGRAM_NAME, *arguments)]
    facts = dict(zip((_AT_PHDR, _AT_PHENT, _AT_PHNUM), program.headers, strict=True))
    facts |= {_AT_PAGESZ: PAGE, _AT_ENTRY: program.entry, _AT_CLKTCK: 100, _AT_RANDOM: 0, 0: 0}
    word = program.xlen // 8
    free = program_memory(program).stack_pointer + word * (len(texts) + 3 + 2 * len(facts))
    facts[_AT_RANDOM], free = free, free + len(_RANDOM_BYTES)
    words = [len(texts)]
    for text in texts:
        words.append(free)
        free += len(text)
    words += [0, 0, *(number for fact in facts.items() for number in fact)]
    return b"".join([*(each.to_bytes(word, "little") for each in words), _RANDOM_BYTES, *texts])


def _setup(program: Program, core: Core, invocation: Invocation) -> list[bytes]:
    """spike-ext/host/setup.hpp has the same fields."""
    memory, arguments = program_memory(program), invocation.arguments
    words = () if "harness_heap" in program.symbols else arguments  # ours come from the stack
    numbers: dict[str, Iterable[int]] = {
        "xlen": [program.xlen],
        "clock_hz": [round(1e6 * core.settings.clock_mhz)],
        "heap_start": [memory.heap.start],
        "heap_end": [memory.heap.stop],
        "stack_pointer": [memory.stack_pointer],
        "stack_bytes": [STACK_BYTES],
        "fits_command_line": [all(each and " " not in each for each in words)],
        **{name: [program.symbols.get(name, 0)] for name in ("tohost", "fromhost")},
        "entries": sorted({each.address for each in program.timed}),
    }
    fields = {name: b"".join(map(_NUMBER.pack, each)) for name, each in numbers.items()} | {
        "stack": _initial_stack(program, arguments),
        "command_line": os.fsencode(" ".join(words)),
        "input": invocation.stdin,
        "folder": NAME.encode(),
    }
    return [part for name, value in fields.items() for part in (name.encode(), value)]


def _text(data: bytes) -> str:
    """Bytes that are not UTF-8 must still tell two outputs apart."""
    return data.decode(errors="backslashreplace")


@dataclass
class _Server:
    setup: list[bytes]
    folder: ProgramFolder
    effects: Effects = field(default_factory=Effects)
    read_bytes: int = 0
    problem: SnowrvError | None = None

    def _look_up(self, path: str) -> list[bytes]:
        entry = self.folder.look_up(path)
        self.effects.read[path] = entry.state
        self.read_bytes += len(entry.content)
        if len(self.effects.read) > MAX_PATHS or self.read_bytes > MAX_READ_BYTES:
            raise BadInputError(
                f"a program may look up {MAX_PATHS:,} paths, whose files may have "
                f"{MAX_READ_BYTES >> 20} MiB in all; {shown(path)!r} is past that"
            )
        return [entry.kind.encode(), os.fsencode(entry.path), entry.content]

    def _answer(self, question: list[bytes]) -> list[bytes]:
        match question:
            case [b"setup"]:
                return self.setup
            case [b"look up", path]:
                return self._look_up(os.fsdecode(path))
            case [b"needs", path]:
                limit = f"a file that a program reads may have {MAX_FILE_BYTES >> 20} MiB"
                raise BadInputError(f"{shown(_text(path))}: {limit}")
            case [b"printed", stdout, stderr]:
                self.effects.stdout, self.effects.stderr = _text(stdout), _text(stderr)
            case [b"wrote", path, content]:
                self.effects.written[_text(path)] = hashlib.sha256(content).hexdigest()
        return []

    def _exchange(self, stream: BufferedRWPair) -> None:
        def number() -> int:
            return int(_NUMBER.unpack(stream.read(_NUMBER.size))[0])

        question = [stream.read(number()) for _ in range(number())]
        try:
            answer = self._answer(question)
        except SnowrvError as error:
            answer, self.problem = [], error  # the host stops the program
        stream.write(_NUMBER.pack(len(answer)))
        stream.writelines(each for part in answer for each in (_NUMBER.pack(len(part)), part))
        stream.flush()

    def serve(self, connection: socket.socket) -> None:
        """Until the simulator ends."""
        with (
            suppress(ConnectionError, struct.error),
            connection,
            connection.makefile("rwb") as pair,
        ):
            while True:
                self._exchange(pair)


def run_simulator(
    command: Sequence[str | Path],
    program: Program,
    core: Core,
    calls: Sequence[Call],
    stdin: str = "",
) -> tuple[str, Effects]:
    """The simulator's own output, and the effects of its program if that is a whole one."""
    if not program.is_whole:
        return run(command, stdin=stdin), Effects()
    (call,) = calls
    assert call.invocation
    assert call.folder
    server = _Server(_setup(program, core, call.invocation), call.folder)
    ours, theirs = socket.socketpair()
    with ThreadPoolExecutor(1) as pool, theirs:
        serving = pool.submit(server.serve, ours)
        variables = {"SNOWRV_SOCKET": str(theirs.fileno())}
        output = run(command, stdin=stdin, variables=variables, descriptors=[theirs.fileno()])
    serving.result()
    if server.problem:
        raise server.problem
    return output, server.effects
