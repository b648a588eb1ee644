"""Runs the cycle-model runner."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from snowrv.core import Core
from snowrv.sim.job import Buffer, Call, Image, lay_out, read_job, write_ram
from snowrv.sim.outcome import Outcome, Report
from snowrv.sim.timing import model_parameters
from snowrv.toolchain.program import Program, isa_string
from snowrv.toolchain.spike import build_simulator
from snowrv.toolchain.tools import run

# The instruction limit counts a call as this many bytes, and each buffer as this many more than
# it has, to allow for set-up.
_SETUP_BYTES, _BUFFER_BYTES = 10_000, 500


def spike_isa(extensions: Sequence[str], vlen: int) -> str:
    return isa_string([*extensions, *([f"zvl{vlen}b"] if "v" in extensions else [])])


def spike_command(extensions: Sequence[str], vlen: int) -> list[str]:
    """The unmodified spike program with the plug-in, and no cycle model."""
    simulator = build_simulator()
    isa = spike_isa(extensions, vlen)
    return [str(simulator.spike.program), f"--extlib={simulator.plugin}", f"--isa={isa}"]


def _region(addresses: range, writable: bool = False) -> dict[str, int]:
    return {"start": addresses.start, "bytes": len(addresses), "writable": writable}


def _call_request(call: Call, image: Image, instructions_per_byte: int) -> dict[str, Any]:
    memories = sorted(set(call.memory()), key=image.addresses.__getitem__)
    budget_bytes = _SETUP_BYTES + sum(_BUFFER_BYTES + len(memory) for memory in memories)
    return {
        "buffers": [
            _region(
                range(image.addresses[it], image.addresses[it] + len(it)),
                isinstance(it, Buffer) and it.writable,
            )
            for it in memories
        ],
        "instruction_limit": instructions_per_byte * budget_bytes,
        "profiled": call.profiled,
        "traced": call.traced and asdict(call.traced),
    }


def simulate(
    program: Program, core: Core, calls: Sequence[Call], instructions_per_byte: int
) -> Outcome:
    """Makes the calls in order on one hart, whose caches start empty. Stops at the first fault."""
    simulator = build_simulator(program.isa)
    image = lay_out(program, calls)
    symbols, base = program.symbols, program.text.start
    with TemporaryDirectory(prefix="snowrv-") as scratch:
        ram = Path(scratch, "ram")
        write_ram(ram, program, image)
        request = {
            "isa": spike_isa(program.extensions, core.settings.vector.vlen),
            "plugin": str(simulator.plugin),
            "memory_file": str(ram),
            "memory_base": base,
            "text": _region(program.text),
            "constants": _region(program.constants),
            "stack": _region(range(symbols["harness_stack"], symbols["harness_stack_end"]), True),
            "harness": {
                "start": base,
                **{name: symbols[f"harness_{name}"] for name in ("call", "resume", "trap")},
            },
            "core": model_parameters(core.settings, simulator.isa),
            "custom": [
                {"mnemonic": it.mnemonic, "source_fields": [bits.low for bits in it.sources]}
                for it in simulator.isa.instructions
            ],
            "calls": [_call_request(call, image, instructions_per_byte) for call in calls],
        }
        report = Report.model_validate_json(run([simulator.runner], stdin=json.dumps(request)))
        return Outcome(program, calls, image, read_job(ram, program, image), report)
