"""Whether the recorded comparisons with real chips still describe today's model."""

from functools import cache
from statistics import fmean

from snowrv.sim.request import timing_stamp
from snowrv.spec.core_files import load_core
from snowrv.spec.silicon import Stamped, errors_by_kernel, recorded_kernels


@cache
def stamps_now(chip: str) -> Stamped:
    core = load_core(chip)
    return Stamped(core_sha256=core.sha256, model_sha256=timing_stamp(core.settings))


def why_stale(chip: str, recorded: Stamped) -> str | None:
    if recorded.core_sha256 != stamps_now(chip).core_sha256:
        return "the core"
    return "the cycle model" if recorded.model_sha256 != stamps_now(chip).model_sha256 else None


def error_of(core: str) -> str | None:
    """The words that stand beside the figures of a core that is named after a chip."""
    if not (chip := recorded_kernels().chips.get(core)):
        return None
    by_kind = {kind: errors_by_kernel(each).values() for kind, each in chip.held_out.items()}
    parts = (
        f"{fmean(it):.0%} and {max(it):.0%} on {len(it)} {kind}"
        if len(it) > 1
        else f"{max(it):.0%} on one {kind.removesuffix('s')}"
        for kind, it in by_kind.items()
    )
    words = f"{core}'s mean and worst error against its chip, on code that it was not fitted to: "
    words += ", ".join(parts)
    if why := why_stale(core, chip):
        words += f" (stale: {why} has changed since)"
    return f"{words}. {chip.caveat}" if chip.caveat else words
