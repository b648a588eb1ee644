"""Fills the templates of HTML pages, in which all text is escaped."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_ENVIRONMENT = Environment(
    loader=PackageLoader("snowrv.report"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render_page(template: str, **values: Any) -> str:
    return _ENVIRONMENT.get_template(f"{template}.j2").render(**values)


def embedded(svg: bytes) -> str:
    """As an image's address, so that a page needs no other file."""
    return f"data:image/svg+xml;base64,{b64encode(svg).decode()}"
