"""What a case in a vector file must state."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, create_model

from snowrv.errors import BadInputError
from snowrv.support.documents import between
from snowrv.workloads.signature import (
    MAX_BYTES,
    Argument,
    Hex,
    Whole,
    array_bytes,
    count_of,
    of_length,
)


def _fields(argument: Argument) -> dict[str, tuple[Any, Any]]:
    """The type and the default of each."""
    name, elements = argument.name, argument.elements
    if elements:
        before = {name: (Annotated[bytes, BeforeValidator(elements.stated)], ...)}
        after = {argument.output_name: (Annotated[bytes, BeforeValidator(elements.pack)], None)}
        return (before if argument.is_input else {}) | (after if argument.is_output else {})
    if argument.kind == "size":
        return {name: (Annotated[Whole, between(1, MAX_BYTES)], None)}
    if argument.kind in ("u", "bits"):
        most = (1 << argument.size) - 1 if argument.size is not None else 8 * MAX_BYTES
        return {name: (Annotated[Whole, between(0, most)], ...)}
    if argument.kind in ("in", "header", "out"):
        may_be_empty = argument.kind == "in" and not argument.size and not argument.is_message
        kind = Annotated[Hex, of_length(argument.size, argument.least)]
        return {name: (kind, b"" if may_be_empty else ...)}
    return {}


def case_form(signature: Sequence[Argument]) -> type[BaseModel]:
    """A field's own name could clash with one of pydantic's."""
    fields: dict[str, Any] = {
        f"field_{name}": (kind, Field(default, alias=name))
        for argument in signature
        for name, (kind, default) in _fields(argument).items()
    }
    return create_model("Case", __config__=ConfigDict(strict=True), **fields)


def amount_text(argument: Argument, size: int) -> str:
    elements = argument.elements
    amount = f"{size // elements.size} of {elements.type}" if elements else f"{size} bytes"
    return f"{amount} for {argument.name}"


def with_dimensions(
    values: dict[str, Any], signature: Sequence[Argument], usual: Mapping[str, int], origin: str
) -> dict[str, Any]:
    """A size that is not stated is that of an array which has only it, or else the usual one."""
    arrays = [
        (name, each.shape, len(values[name]) // each.elements.size)
        for each in signature
        for name in dict.fromkeys([each.name, each.output_name])
        if each.elements and name in values
    ]
    shown = {shape[0]: count for _, shape, count in arrays[::-1] if shape[:1] == shape != ()}
    values = {name: shown.get(name) or size for name, size in usual.items()} | values
    if array_bytes(signature, values) > MAX_BYTES:
        raise BadInputError(f"{origin}: its arrays are past the limit of {MAX_BYTES >> 20} MiB")
    for name, shape, count in arrays:
        if count != (wanted := count_of(shape, values)):
            why = f", which is {'*'.join(shape)}" if {*shape} & usual.keys() else ""
            raise BadInputError(f"{origin}: {name} must have {wanted} numbers{why}, not {count}")
    return values
