"""What a simulation reports, and how it is judged."""

import signal
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from pydantic import BaseModel, ConfigDict

from snowrv.build.program import STACK_BYTES, Program
from snowrv.sim.job import Image, program_memory
from snowrv.sim.surroundings import Effects
from snowrv.workloads.calls import Buffer, Call

_TRAP_CAUSES = {
    0: "misaligned instruction address",
    1: "instruction access fault",
    2: "illegal instruction",
    3: "breakpoint",
    4: "misaligned load",
    5: "load access fault",
    6: "misaligned store",
    7: "store access fault",
    11: "environment call",
}


def _refusals(value: int) -> dict[str, str]:
    """What spike-ext/host stops a whole program for."""
    alone = "but a program here is one thread of one process, with no network,"
    return {
        "system call": f"made Linux's system call {value}, which snowrv does not have,",
        "semihosting call": f"made the unknown semihosting call {value:#x}",
        "bad address": f"gave a system call the bad address {value:#x}",
        "output": f"printed more than the limit of {value >> 20} MiB",
        "written": f"wrote more than the limit of {value >> 20} MiB",
        "heap": f"needed more than its heap of {value >> 20} MiB",
        "thread": f"tried to start or to wait for a thread, {alone}",
        "process": f"tried to start another process, {alone}",
        "socket": f"tried to open a socket, {alone}",
        "signal": "aborted" if value == signal.SIGABRT else f"raised signal {value}",
        "mapping": "asked for a fixed mapping, or one that writes to a file, which snowrv lacks,",
        "refused": "asked for something that snowrv lacks, or went past a limit,",
        "end of input": "kept reading past the end of its input, which its C library cannot see "
        "through semihosting; give snowrv its sources. It was stopped",
        "command line": "takes its arguments through semihosting, so none may be empty or have a "
        f"space, and together they may have {value - 1:,} bytes. It was stopped",
    }


class Reported(BaseModel):
    model_config = ConfigDict(frozen=True)


class Totals(Reported):
    cycles: int
    issue_cycles: int
    instructions: int
    stalls: dict[str, int]
    events: dict[str, int]


class Demand(Reported):
    """The most that the core's timing asked of an instruction's unit."""

    latency: int
    outruns_datapath: bool = False


class Site(Reported):
    pc: int
    mnemonic: str
    instruction_class: str
    count: int
    cycles: int
    pattern: int = -1  # its index in the decode table
    text: str = ""
    stalls: dict[str, int] | None = None  # if the call asked for them
    demand: Demand | None = None  # if the cycle model timed it


class PipeUse(Reported):
    unit: int  # among the core's kinds
    pipe: int
    choice: int  # it could have had any of the first so many pipes
    cycles: int


class Dependence(Reported):
    """So many times, an instruction had a source from the one at `pc`."""

    pc: int
    age: int  # how often that one had run again since
    count: int
    delay: int  # the least that the model asked between their starts


class Needs(Reported):
    """Of an instruction that ran more than once, over the whole call."""

    pc: int
    taken: int
    slots: int  # of the issue width
    split_slots: int  # of the stage that splits queued vector instructions
    pipes: list[PipeUse]
    dependences: list[Dependence]


class Producer(Reported):
    index: int
    pc: int


class Step(Reported):
    """One executed instruction. Its times count from the call's first cycle, which is 0."""

    index: int
    pc: int
    issue: int
    start: int  # later, if it waited in the vector queue
    unit_free: int
    ready: int
    dispatch: int | None = None  # these two are an out-of-order core's
    commit: int | None = None
    cycles_before: int
    cycles: int  # since the instruction before it issued or, out of order, committed
    stalls: dict[str, int]
    waited_for: dict[str, Producer]  # by cause
    addresses: list[int]
    sew: int
    vector_result: list[int]  # the elements below vl


class Sample(Reported):
    """An instruction's operands, as spike-ext/runner/sampler.hpp takes them."""

    pattern: int
    word: int
    element_bytes: int
    elements: int
    scalars: list[int]
    vectors: list[list[int]]
    sources: list[list[int]]


class CallReport(Reported):
    totals: Totals
    stack_bytes: int
    footprint: int
    operands: list[tuple[int, int]] = []  # an address and a hash, if the call was watched
    profile: list[Site]
    needs: list[Needs] = []  # if the call asked for stalls
    trace: list[Step]
    samples: list[Sample]
    printed: str = ""  # by a kernel that is being debugged
    # The rest are a whole program's.
    calls: int = 0
    all_instructions: int = 0  # timed or not
    exit_code: int = 0
    read_time: bool = False  # so that its path may depend on the simulator


class Fault(Reported):
    kind: str
    pc: int
    instruction: str
    value: int = 0
    trap_value: int = 0
    subject: str = ""


class Report(Reported):
    calls: list[CallReport]  # those that finished
    fault: Fault | None
    reached: list[int]  # the address of every instruction that ran
    printed: str = ""  # by a kernel's call that faulted


@dataclass(frozen=True)
class Outcome:
    program: Program
    calls: Sequence[Call]
    image: Image
    memory: bytes  # the image after the run
    report: Report
    effects: Effects
    statistics: Mapping[str, float] = field(default_factory=dict)  # the simulator's own

    def _near(self, address: int) -> str:
        memories = self.calls[len(self.report.calls)].memory()
        buffers = [memory for memory in memories if isinstance(memory, Buffer)]
        for buffer in sorted(buffers, key=lambda buffer: self.image.addresses[buffer] > address):
            offset = address - self.image.addresses[buffer]
            if -8 <= offset < len(buffer) + 8:
                return f"{address:#x} (offset {offset} of {buffer.label}, {len(buffer)} bytes long)"
        return f"{address:#x}"

    @property
    def fault(self) -> str | None:
        fault = self.report.fault
        if fault is None:
            return None
        what = {
            "trap": f"trapped ({_TRAP_CAUSES.get(fault.value, f'cause {fault.value}')}, "
            f"mtval {fault.trap_value:#x})",
            "limit": f"did not end within {fault.value:,} instructions, and was stopped",
            "stray": f"jumped out of the program, to {fault.value:#x},",
            "unclassified": "ran a privileged or unratified instruction, which has no class,",
            "read": f"read memory that is not its own, from {self._near(fault.value)},",
            "write": f"wrote memory that is not its own, from {self._near(fault.value)},",
            "clobber": f"returned without restoring {fault.subject}",
            "diverged": "depends on something other than its arguments,",
            **_refusals(fault.value),
        }[fault.kind]
        function = self.calls[len(self.report.calls)].function
        if self.program.is_whole:
            function = "the program"
            what += " (--limit allows more)" if fault.kind == "limit" else ""
            if fault.kind == "trap" and fault.trap_value in program_memory(self.program).guard:
                what = f"overflowed its stack of {STACK_BYTES >> 20} MiB"
        where = f"at {self.program.describe(fault.pc)}: {' '.join(fault.instruction.split())}"
        if fault.kind in ("read", "write") and (name := self._variable_at(fault.value)):
            return (
                f"{function} {'read' if fault.kind == 'read' else 'wrote'} the global variable "
                f"'{name}' {where}. A kernel keeps no state between calls, so that each is "
                "measured whole: make the variable local, or const if nothing changes it"
            )
        return f"{function} {what} {where}"

    def _variable_at(self, address: int) -> str | None:
        variables = self.program.variables.items()
        return next((name for name, addresses in variables if address in addresses), None)

    @property
    def printed(self) -> Iterator[str]:
        """What each of a kernel's calls printed, under a heading."""
        texts = [*(call.printed for call in self.report.calls), self.report.printed]
        for number, (call, text) in enumerate(zip(self.calls, texts, strict=False), start=1):
            if text:
                heading = f"{call.function}, in call {number} of {len(self.calls)}, printed:"
                yield f"{heading}\n{text.rstrip()}"

    def mismatches(self, indices: range | None = None) -> Iterator[str]:
        """Each way in which the calls, or the chosen ones, gave other than what was expected."""
        seen: set[Buffer] = set()
        for index in range(len(self.calls)) if indices is None else indices:
            call = self.calls[index]
            returned = self.image.returned(index, self.memory)
            if call.returns is not None and returned != call.returns:
                yield f"{call.function} returned {returned}, not {call.returns}"
            for buffer in call.memory():
                if isinstance(buffer, Buffer) and buffer.expected and buffer not in seen:
                    seen.add(buffer)
                    got = self.image.read(buffer, self.memory)[-len(buffer.expected) :]
                    yield from _differences(call, buffer, got)
            if call.result is not None:
                yield from _differences(call, call.result, self.image.result(index, self.memory))


def _differences(call: Call, buffer: Buffer, got: bytes) -> Iterator[str]:
    expected, subject = buffer.expected or b"", f"{call.function}: {buffer.label}"
    if (got := got[: len(expected)]) == expected:
        return
    if not buffer.elements:
        at = next(i for i, (a, b) in enumerate(zip(got, expected, strict=True)) if a != b)
        ours, theirs = got[at : at + 8].hex(), expected[at : at + 8].hex()
        yield f"{subject} differs from byte {at}: got {ours}, expected {theirs}"
    elif difference := buffer.elements.difference(got, expected):
        yield f"{subject} {difference}"
