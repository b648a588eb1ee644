"""The failures that users see as one message and an exit status."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from typing import TypeVar

T = TypeVar("T")


class SnowrvError(Exception):
    exit_status = 2


class BadInputError(SnowrvError):
    """A name, a setting or a file that cannot be used."""


class ToolError(SnowrvError):
    """A tool that is missing, or that failed."""


class MissingToolError(ToolError):
    """One that is not installed."""


class WrongResultError(SnowrvError):
    """A kernel that gave a wrong answer or broke a rule, so that there is no figure."""

    exit_status = 1


def unknown_name(
    kind: str, name: str, valid: Collection[str], unlisted: Collection[str] = ()
) -> str:
    """`unlisted` are valid too, but too many to show."""
    nearest = get_close_matches(name.lower(), [*valid, *unlisted], n=1)
    guess = f" Did you mean '{nearest[0]}'?" if nearest else ""
    return f"unknown {kind} '{name}'.{guess} Choose from: {', '.join(valid)}"


def choose(kind: str, name: str, choices: Mapping[str, T]) -> T:
    if name not in choices:
        raise BadInputError(unknown_name(kind, name, choices))
    return choices[name]
