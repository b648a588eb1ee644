"""Scalar instructions on random registers and values, on any simulator and either XLEN."""

from random import Random

from common import assemble
from instruction_models import computed, packed

from snowrv.sim.registry import simulator
from snowrv.spec.isa.fields import SCALAR_NAMES
from snowrv.workloads.calls import Buffer, Call

FREE_REGISTERS = [0, 5, 6, 7, 12, 13, 17, 28, 31]  # x0, and some that a callee may change


def _trial(instruction, xlen, random):
    """Its assembly, which reads values at a0 and writes at a1; those values; and the result."""
    pool = random.sample(FREE_REGISTERS, random.choice([1, 3, 3]))  # a small pool overlaps
    edges = [0, 2**31 - 1, 2**31, 2**xlen - 1]
    values = [random.choice([*edges, *(random.getrandbits(xlen) for _ in range(12))]) for _ in pool]
    held = dict(zip(pool, values, strict=True)) | {0: 0}
    numbers = {register.name: random.choice(pool) for register in instruction.registers}
    immediates = {bits.name: random.choice(bits.numbers) for bits in instruction.immediates}

    letter, size, sign = "wd"[xlen == 64], xlen // 8, 1 << instruction.element_bits - 1
    lines = [f"l{letter} {SCALAR_NAMES[n]}, {at * size}(a0)" for at, n in enumerate(pool)]
    lines += [instruction.text(numbers | immediates), f"s{letter} x{numbers['rd']}, (a1)"]
    lines += [f"addi a0, a0, {len(pool) * size}", f"addi a1, a1, {size}"]
    sources = {each.name: [held[numbers[each.name]] % (2 * sign)] for each in instruction.sources}
    (result,) = computed(instruction, sources | immediates)
    return "\n".join(lines), values, ((result ^ sign) - sign) % 2**xlen if numbers["rd"] else 0


def wrong_results(instruction, core, sim="spike"):
    """Empty if two hundred trials give what the model does."""
    xlen, random = core.settings.xlen, Random(instruction.mnemonic)
    texts, values, results = zip(
        *(_trial(instruction, xlen, random) for _ in range(200)), strict=True
    )
    program = assemble("\n".join([*texts, "ret"]), [instruction.extension.name.lower()], xlen)
    wanted = packed(results, xlen)
    given = Buffer("values", packed([value for each in values for value in each], xlen))
    call = Call("subject", [given, Buffer("results", bytes(len(wanted)), True, wanted)])
    outcome = simulator(sim).run(program, core, [call], 10)
    return [*filter(None, [outcome.fault]), *outcome.mismatches()]


def fault_of(word, extensions, core, sim="spike"):
    program = assemble(f".word {word:#x}; ret", extensions, core.settings.xlen)
    return simulator(sim).run(program, core, [Call("subject", [])], 10).fault
