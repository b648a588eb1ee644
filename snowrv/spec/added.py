"""The instructions that are added to a core, and what their hardware implies for their timing."""

from collections import defaultdict
from collections.abc import Collection, Iterator
from functools import cache
from typing import Any

from snowrv.spec.core import WRITE_PORTS, CoreSettings
from snowrv.spec.isa.model import Instruction, Isa
from snowrv.spec.rules import Rule
from snowrv.spec.timing import class_members, class_of, cryptographic_instructions, timing_classes

Effects = dict[str, Any]  # the parts of a rule

_FLOAT_READ_PORTS = 3  # for a fused multiply-add


def _custom(isa: Isa) -> frozenset[str]:
    return frozenset(custom.mnemonic for custom in isa.instructions)


def _scalar_unit() -> str:
    return timing_classes()["aes"].unit


def priced(core: CoreSettings, isa: Isa) -> frozenset[str]:
    """Those whose area counts: what it lacks or, if it lists no extensions, all cryptography."""
    if core.extensions is None:
        return cryptographic_instructions() | _custom(isa)
    return core.lacks(isa)


def sharing_write_port(core: CoreSettings, isa: Isa) -> frozenset[str]:
    """The ratified instructions of a core without a list keep the cycles that it states."""
    return core.lacks(isa) | _custom(isa)


@cache
def vector_instructions(isa: Isa) -> frozenset[str]:
    standard = (name for name, group in class_of().items() if group.startswith("vector."))
    return frozenset([*standard, *(each.mnemonic for each in isa.instructions if each.is_vector)])


def named_by(rule: Rule, core: CoreSettings, isa: Isa) -> frozenset[str]:
    return rule.mnemonics(isa, core.lacks(isa) & vector_instructions(isa))


def latency_setting(mnemonic: str) -> str:
    if mnemonic not in class_of():
        return f"custom.latency.{mnemonic}"
    group, dot, name = class_of()[mnemonic].rpartition(".")
    return f"{group}{dot}latency.{name}"


def has_own_latency(mnemonic: str) -> bool:
    """Otherwise its latency is that of a class of ordinary instructions."""
    members = class_members().get(class_of().get(mnemonic, ""), ())
    return cryptographic_instructions().issuperset(members)


def needed_latency(core: CoreSettings, stages: int) -> int:
    """The core's rule. No rule makes a stage take less than a cycle."""
    return max(stages, core.custom.by_rule(stages))


def ports_needed(custom: Instruction) -> tuple[int, int]:
    """To read its integer registers in one cycle, and to write them in one."""
    return (
        sum(each.integer_registers for each in custom.sources),
        sum(each.integer_registers for each in custom.results),
    )


def port_cycles(custom: Instruction, core: CoreSettings) -> int:
    """How much longer it holds its pipe, for operands that must take turns at a port."""
    reads, writes = ports_needed(custom)
    floats = custom.in_place("float")
    needs = [
        (reads, core.custom.read_ports),
        (writes, core.custom.write_ports),
        (sum(each.is_read for each in floats), _FLOAT_READ_PORTS),
        (sum(each.is_written for each in floats), WRITE_PORTS),
        (custom.access.bits if custom.access else 0, core.xlen),
    ]
    return sum(max(0, needed - 1) // at_once for needed, at_once in needs)


def implied_rules(core: CoreSettings, isa: Isa) -> Iterator[tuple[Collection[str], Effects]]:
    """What holds for some instructions before the core's own rules apply."""
    vectors, vector = vector_instructions(isa), core.vector_unit
    units = {name: core.unit_for(name) for name in core.lacks(isa) - _custom(isa)}
    by_latency = defaultdict(set)
    for name, unit in units.items():
        is_stated = has_own_latency(name) and core.setting(latency_setting(name))
        if not is_stated and (unit or name in vectors):
            by_latency[core.custom.by_rule(unit.stages if unit else 0)].add(name)
    for least in sorted(by_latency):
        yield by_latency[least], {"latency": f"max(latency, {least})"}
    yield {name for name in units if units[name]} - vectors, {"unit": _scalar_unit()}

    for custom in isa.instructions:
        if more := port_cycles(custom, core):
            yield [custom.mnemonic], {"cycles": f"cycles + {more}"}

    sharing = sharing_write_port(core, isa)
    yield sharing | vectors if vector.shares_write_port else sharing, {"shares_write_port": True}

    # One engine takes each of an instruction's element groups in turn.
    for name, unit in core.folded_units(isa).items():
        groups_in_turn = f"max(1, elements * sew / {unit.bits})" if name in vectors else "1"
        last_starts = f"({groups_in_turn} - 1) * {unit.interval}"
        yield [name], {"engine": unit.name, "interval": f"{groups_in_turn} * {unit.interval}"}
        yield [name], {"cycles": f"max(cycles, {last_starts} + cycles / {groups_in_turn})"}

    # Each element group needs the state that the one before it leaves.
    for custom in (each for each in isa.instructions if each.is_vector and each.writes_state):
        groups_in_turn = f"max(1, elements / {custom.group_size})"
        last_starts = f"({groups_in_turn} - 1) * {core.custom.state_latency(custom)}"
        cycles = f"max(cycles, {last_starts} + cycles / {groups_in_turn})"
        yield [custom.mnemonic], {"cycles": cycles, "chains": False, "pipes": 1}

    # A unit needs a whole element group before it can start.
    groups = {name: unit.bits for name, unit in units.items() if unit and has_own_latency(name)}
    groups |= {custom.mnemonic: custom.group_bits for custom in isa.instructions}
    chained_bits = vector.datapath if vector.chaining == "beat" else vector.vlen
    yield {name for name in groups if groups[name] > chained_bits}, {"chains": False}


def pipes_for(mnemonic: str, core: CoreSettings, isa: Isa) -> int:
    """How many it can run in, each of which needs its unit."""
    kind, _ = core.class_timings(isa)[class_of().get(mnemonic, mnemonic)]
    if mnemonic in core.lacks(isa) - vector_instructions(isa):
        kind = _scalar_unit()
    kinds, limits = {kind}, {0}
    for rule in core.rules or ():
        if mnemonic in named_by(rule, core, isa):
            if rule.unit:
                kinds = {rule.unit, *(kinds if rule.conditions else ())}
            if rule.pipes:
                limits = {rule.pipes, *(limits if rule.conditions else ())}
    counts = [dict(core.units).get(each, 1) for each in kinds]
    return max(min(limit or count, count) for limit in limits for count in counts)
