"""Times a few lines of assembly on the cycle model."""

from common import EVERY_EXTENSION, assemble

from snowrv.sim.registry import simulator
from snowrv.spec.core_files import load_core
from snowrv.workloads.calls import Buffer, Call

E32 = "vsetvli t6, zero, e32, m1, ta, ma"  # one beat on either core
E32_M4 = "vsetvli t6, zero, e32, m4, ta, ma"  # four beats


def run(body, core="inorder", overrides=(), counts=(1, 1), extensions=EVERY_EXTENSION, **asked):
    """Calls `body; ret` with 64 KiB at a0 and each count in a1. Returns the reports."""
    memory = Buffer("memory", bytes(1 << 16), writable=True)
    calls = [Call("subject", [memory, count], profiled=True, **asked) for count in counts]
    outcome = simulator().run(
        assemble(f"{body}\nret", extensions), load_core(core, overrides), calls, 200
    )
    assert outcome.fault is None
    for report in outcome.report.calls:
        totals = report.totals
        assert totals.cycles == totals.issue_cycles + sum(totals.stalls.values())
        assert totals.cycles == sum(site.cycles for site in report.profile)
        assert totals.instructions == sum(site.count for site in report.profile)
    return outcome.report.calls


def cycles_each(body, setup="", core="inorder", overrides=(), extensions=EVERY_EXTENSION):
    """The steady cost of `body`: what 24 more copies of it add to a warm call, over 24."""
    short, long = (
        run(f"{setup}\n.rept {copies}\n{body}\n.endr", core, overrides, extensions=extensions)[
            1
        ].totals.cycles
        for copies in (24, 48)
    )
    return (long - short) / 24


def walk(stride, access="ld"):
    return f"li t1, {stride}; 1: {access} t0, (a0); add a0, a0, t1; addi a1, a1, -1; bnez a1, 1b"


def rules(*each):
    return f"rules=[{', '.join(f'{{{rule}}}' for rule in each)}]"


def stalls(report):
    return {cause: cycles for cause, cycles in report.totals.stalls.items() if cycles}
