"""The command line. Results go to standard output, and progress to standard error."""

import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib.metadata import version
from io import TextIOWrapper
from itertools import takewhile
from typing import Annotated, cast

import typer

from snowrv.build.logic.instructions import refusals
from snowrv.cli import discovering, doctor, inspecting, measuring, tools
from snowrv.cli.options import Command, with_shared_options
from snowrv.errors import SnowrvError
from snowrv.spec.isa.loading import DescriptionError

app = typer.Typer(
    help="A RISC-V instruction-set laboratory for the SNOW ciphers.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"snowrv {version('snowrv')}")
        raise typer.Exit


@app.callback()
@with_shared_options
def _options(
    shows_version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Print the version.")
    ] = False,
) -> None:
    pass


_COMMANDS: list[Callable[..., None]] = [
    *(measuring.reproduce, measuring.run, measuring.time, measuring.check, measuring.study),
    discovering.discover,
    *(inspecting.list_implementations, inspecting.trace, inspecting.profile, inspecting.explain),
    *(tools.new, tools.generate, tools.synth, tools.llvm, tools.cc, doctor.doctor),
]
for _command in _COMMANDS:
    app.command(_command.__name__.partition("_")[0], cls=Command)(with_shared_options(_command))


def _own_arguments(words: list[str]) -> list[str]:
    """Every word after the command `cc` is clang's, even one that looks like our own."""
    match list(takewhile(lambda word: word != "cc", words)):
        case ([] | ["--workspace", _]) as before:
            return words[: len(before) + 1]
        case [option] if option.startswith("--workspace="):
            return words[:2]
    return words


def _further_mistakes(error: Exception) -> list[str]:
    """Those that only a compiler finds in the functions, so that all come in one round."""
    with suppress(SnowrvError):
        if isinstance(error, DescriptionError) and error.isa:
            return refusals(error.isa)
    return []


def run(arguments: list[str]) -> None:
    """It ends with SystemExit."""
    try:
        app(prog_name="snowrv", args=_own_arguments(arguments))
    except (SnowrvError, OSError) as error:
        print(f"snowrv: {error}", *_further_mistakes(error), sep="\n", file=sys.stderr)
        sys.exit(getattr(error, "exit_status", SnowrvError.exit_status))


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    # As an exception, so that temporary folders are removed on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    run(sys.argv[1:])
