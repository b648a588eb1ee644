"""The reasons for which a whole program's run gives no figure."""

from collections.abc import Iterator

from snowrv.build.functions import source_function, which_one
from snowrv.errors import BadInputError, WrongResultError
from snowrv.sim.outcome import Outcome
from snowrv.sim.surroundings import Effects
from snowrv.workloads.program_folder import shown

_SHOWN_CHARACTERS = 10_000
_OF_LIBRARY = ("/etc/", "/proc/", "/sys/", "/usr/")  # glibc tries these, and does without


def _last_words(effects: Effects) -> Iterator[str]:
    for path, state in effects.read.items():
        if state == "outside" and not path.startswith(_OF_LIBRARY):
            yield f"It asked for {shown(path)!r}, but may use only the folder that it runs in."
    for stream, text in {
        "standard output": effects.stdout,
        "standard error": effects.stderr,
    }.items():
        if text:
            part = "The end of its" if text[_SHOWN_CHARACTERS:] else "Its"
            yield f"{part} {stream}:\n{text[-_SHOWN_CHARACTERS:].rstrip()}"


def _failure(outcome: Outcome) -> str | None:
    if outcome.fault:
        return outcome.fault
    invocation, status = outcome.calls[0].invocation, outcome.report.calls[0].exit_code
    if not invocation or status == invocation.exit_code:
        return None
    return (
        f"the program failed with exit code {status}, and so gives no figure. If that code means "
        "success, say so with --exit-code"
    )


def _miscount(outcome: Outcome) -> str | None:
    program, name = outcome.program, outcome.calls[0].function or "main"
    reached = {*outcome.report.reached}
    ran = [each for each in program.timed if each.address in reached]
    if len({source_function(each, program.timed) for each in ran}) > 1:
        return which_one(name, program.timed)
    remedy = "mark it __attribute__((noinline))"
    if inlined := program.inlined & reached:
        place = program.function_at(min(inlined))
        where = f" into {place.name}" if place and min(inlined) != program.entry else ""
        return f"{name} was inlined{where}, where its calls cannot be counted; {remedy}"
    if not outcome.report.calls[0].calls:
        other = "" if outcome.calls[0].function else ", or give --function _start"
        return f"{name} was never called; if the compiler has inlined it, {remedy}{other}"
    return None


def require_figure(outcome: Outcome, subject: str) -> None:
    if failure := _failure(outcome):
        raise WrongResultError("\n".join([f"{subject}: {failure}", *_last_words(outcome.effects)]))
    if miscount := _miscount(outcome):
        raise BadInputError(f"{subject}: {miscount}")
