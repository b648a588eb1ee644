"""Proves that written Verilog equals its function, or finds operands on which it does not."""

import json
import re
import subprocess
from collections import Counter
from collections.abc import Iterator, Mapping
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

from snowrv.build.cache import cached
from snowrv.build.generate.render import render_file
from snowrv.build.logic.calls import Port, ports_of
from snowrv.build.logic.instructions import logic_of
from snowrv.build.logic.translate import Logic, Request, operand_text, translate
from snowrv.build.tools import ABC, YOSYS, run
from snowrv.build.verilog import stored_modules
from snowrv.errors import WrongResultError
from snowrv.spec.isa.loading import built_in_isa, load_isa
from snowrv.support import paths
from snowrv.support.digests import Ingredient, without_comments
from snowrv.support.documents import read
from snowrv.support.files import write_files
from snowrv.synth.netlist import Netlist
from snowrv.synth.quadratic import counterexamples, is_quadratic
from snowrv.synth.tools import TEMPLATES
from snowrv.synth.units import Unit

SECONDS = 30  # of processor time, that ABC has for a unit
_BLOCKS = ("adder", "adder_tree", "byte_table")  # that generated Verilog uses
# Each module becomes gates once, before it is copied.
_TO_GATES = (
    "hierarchy -check -top miter; proc; opt -fast; techmap; opt -fast; "
    "setattr -mod -unset keep_hierarchy; setattr -unset keep_hierarchy; flatten; "
    "setundef -undriven -zero"
)
# It first merges the nets that are equal in both, which leaves little or nothing to prove.
_PROVE = "&get -n; &fraig -x -C 200; &put; strash; orpos; iprove; write_cex -n inputs"


class _Verdict(BaseModel):
    is_decided: bool
    counterexample: dict[str, int] | None = None


def _functions(unit: Unit) -> Iterator[tuple[Logic, tuple[Port, ...]]]:
    """One for each instruction that it serves, or a block's own."""
    for instruction, logic in logic_of(load_isa(), unit.instructions).items():
        yield logic, ports_of(instruction)
    if not unit.instructions:
        name = unit.name.partition("-")[0]
        ports = tuple(Port(f"input_{n}", bits) for n, bits in enumerate(unit.inputs, 1))
        headers = {name: header.text for name, header in built_in_isa().headers.items()}
        for file in (paths.RTL / "bench" / each for each in ("subject.hpp", "expected.hpp")):
            headers[file.name] = read(file, "text")
        request = Request(name, f"snowrv::apply_block<expected::{name}>", ports, unit.output)
        yield translate(headers, [request])[0], ports


def _by_abc(scratch: Path) -> _Verdict:
    command = ["prlimit", f"--cpu={SECONDS}", ABC.path, "-c", f"read miter.aig; {_PROVE}"]
    said = subprocess.run(command, cwd=scratch, capture_output=True, text=True, check=False).stdout
    if not re.search(r"\bSATISFIABLE", said):
        return _Verdict(is_decided="UNSATISFIABLE" in said)
    operands = Counter[str]()
    inputs = (scratch / "inputs").read_text("utf-8")
    for name, position in re.findall(r"(?m)^(\w+)(?:\[(\d+)\])?(?:@0)?=1$", inputs):
        operands[name] |= 1 << int(position or 0)
    return _Verdict(is_decided=True, counterexample=operands)


def _verdict(files: Mapping[str, str], may_be_quadratic: bool) -> _Verdict:
    with TemporaryDirectory(prefix="snowrv-") as name:
        write_files(scratch := Path(name), files)
        steps = [f"read_verilog -defer {' '.join(file for file in files if file.endswith('.v'))}"]
        steps += [_TO_GATES, *(["opt_clean; write_json miter.json"] if may_be_quadratic else [])]
        steps.append("aigmap; write_aiger -symbols miter.aig")
        run([YOSYS.path, "-q", "-p", "; ".join(steps)], cwd=scratch)
        if may_be_quadratic:
            modules = json.loads((scratch / "miter.json").read_bytes())["modules"]
            if is_quadratic(netlist := Netlist.from_yosys(modules["miter"])):
                return _Verdict(
                    is_decided=True, counterexample=next(counterexamples(netlist), None)
                )
        return _by_abc(scratch)


def is_proved(unit: Unit) -> bool:
    """False if no proof ends in time. Raises if it finds that the unit is wrong."""
    functions = [*_functions(unit)]
    if any(logic.refusal for logic, _ in functions):
        return False
    all_ports = [*{port.name: port for _, ports in functions for port in ports}.values()]
    blocks = [stored_modules()[name] for name in _BLOCKS]
    files = {path.name: read(path, "text") for path in [*blocks, *unit.sources]}
    for number, (logic, _) in enumerate(functions):
        module = f"function_{number}"
        files[f"{module}.v"] = re.sub(r"^module \w+", f"module {module}", logic.verilog)
    values = {"unit": unit, "functions": functions, "all_ports": all_ports}
    files["miter.v"] = render_file(TEMPLATES / "miter.v.j2", **values)
    has_blocks = any(f"{block} #" in logic.verilog for block in _BLOCKS for logic, _ in functions)

    def prove(folder: Path) -> None:
        write_files(folder, {"verdict": _verdict(files, not has_blocks).model_dump_json()})

    code = [Path(__file__), Path(__file__).with_name("quadratic.py")]
    texts = (without_comments(text, name) for name, text in files.items())
    key: list[Ingredient] = [YOSYS.version, *code, *texts]
    verdict = _Verdict.model_validate_json((cached("proofs", key, prove) / "verdict").read_bytes())
    if verdict.counterexample is not None:
        operands = operand_text(Counter(verdict.counterexample), all_ports)
        raise WrongResultError(f"it differs from its function for {operands}")
    return verdict.is_decided
