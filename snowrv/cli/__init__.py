"""The command line. Results go to standard output, and progress to standard error."""

import signal
import sys
from collections.abc import Callable
from importlib.metadata import version
from io import TextIOWrapper
from itertools import takewhile
from typing import Annotated, cast

import typer

from snowrv.cli import doctor, inspecting, measuring, tools
from snowrv.cli.options import with_shared_options
from snowrv.errors import SnowrvError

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
    *(inspecting.list_implementations, inspecting.trace, inspecting.profile, inspecting.explain),
    *(tools.new, tools.generate, tools.synth, tools.llvm, tools.cc, doctor.doctor),
]
for _command in _COMMANDS:
    app.command(_command.__name__.partition("_")[0])(with_shared_options(_command))


def _own_arguments(words: list[str]) -> list[str]:
    """Every word after the command `cc` is clang's, even one that looks like our own."""
    before = list(takewhile(lambda word: word != "cc", words))
    is_command = not before or (
        before[0].startswith("--workspace") and len(before) == 2 - ("=" in before[0])
    )
    return words[: len(before) + 1] if is_command else words


def main() -> None:
    cast(TextIOWrapper, sys.stdout).reconfigure(errors="backslashreplace")
    # As an exception, so that temporary folders are removed on the way out.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    try:
        app(prog_name="snowrv", args=_own_arguments(sys.argv[1:]))
    except SnowrvError as error:
        print(f"snowrv: {error}", file=sys.stderr)
        sys.exit(error.exit_status)
    except OSError as error:
        print(f"snowrv: {error}", file=sys.stderr)
        sys.exit(SnowrvError.exit_status)
