"""Fills templates: those beside this module by name, and others by path."""

import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined, Template

from snowrv.build.generate import intrinsics
from snowrv.build.generate.scheduling import llvm_stems
from snowrv.build.inline_vsetvli import MARK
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
_ENVIRONMENT.globals["mark"] = MARK
_ENVIRONMENT.filters |= {
    "each": _each,
    "split": str.split,
    "quoted": lambda text: json.dumps(text, ensure_ascii=False),
    "c_type": intrinsics.c_type,
    "first_group_shape": intrinsics.first_group_shape,
    "reads_first_group": intrinsics.reads_first_group,
    "forms": intrinsics.forms,
    "immediate_values": intrinsics.immediate_values,
    "intrinsic": intrinsics.intrinsic,
    "llvm_stems": llvm_stems,
    "record": intrinsics.record,
    "shapes": intrinsics.shapes,
}


def render(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{template}.j2").render(notice=NOTICE, **values)


@cache
def _compiled(text: str) -> Template:
    return _ENVIRONMENT.from_string(text)


def render_file(template: Path, **values: Any) -> str:
    return _compiled(template.read_text("utf-8")).render(notice=NOTICE, **values)
