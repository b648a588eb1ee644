"""Fills templates: those beside this module by name, and others by path."""

import json
from collections.abc import Iterable
from functools import cache
from inspect import getmembers, isfunction
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from snowrv.build.generate import intrinsics, tablegen
from snowrv.build.generate.scheduling import llvm_stems
from snowrv.build.inline_vsetvli import MARK
from snowrv.build.logic.calls import call_of
from snowrv.support.files import NOTICE


def _each(items: Iterable[object], pattern: str) -> list[str]:
    return [pattern % item for item in items]


_ENVIRONMENT = Environment(
    loader=PackageLoader("snowrv.build.generate"),
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    keep_trailing_newline=True,
)
_ENVIRONMENT.globals |= {"mark": MARK, "pasted": intrinsics.PastedShape}
_ENVIRONMENT.filters |= {
    "each": _each,
    "split": str.split,
    "quoted": lambda text: json.dumps(text, ensure_ascii=False),
    "call": call_of,
    "llvm_stems": llvm_stems,
}
_ENVIRONMENT.filters |= {
    function.__name__: function
    for module in (intrinsics, tablegen)
    for _, function in getmembers(module, isfunction)
    if function.__module__ == module.__name__
}
_ENVIRONMENT.tests |= {"one_type": tablegen.has_one_type}


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{template}.j2").render(notice=NOTICE, **values)


@cache
def _compiled(text: str) -> Template:
    return _ENVIRONMENT.from_string(text)


def render_file(template: Path, **values: Any) -> str:
    return _compiled(template.read_text("utf-8")).render(notice=NOTICE, **values)
