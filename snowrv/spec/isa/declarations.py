"""What a function declares of its operands, and the mistakes that a declaration can have."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

from snowrv.spec.isa.descriptions import ExtensionDescription
from snowrv.spec.isa.fields import REGISTER_FIELDS
from snowrv.spec.isa.functions import Function, layout_of
from snowrv.spec.isa.operands import ADDRESS, FIRST_GROUP, LOADED, SIZED_IMMEDIATE, STORED, Layout

SEWS = (8, 16, 32, 64)

_OF_ACCESS = (LOADED, STORED, ADDRESS)
_REGISTER_BITS = (32, 64)


class Parameter(NamedTuple):
    name: str
    layout: Layout | None = None  # with none, a register is like the result
    is_written: bool = False
    spelt: str = ""  # its type


@dataclass(frozen=True)
class Declaration:
    """A template has one for each SEW."""

    result: Layout | None
    parameters: tuple[Parameter, ...]
    is_vector: bool
    argument: str = ""

    @property
    def vectors(self) -> list[Layout]:
        named = (each.layout for each in self.parameters if is_vector_register(each.name))
        return [*filter(None, [self.result, *named])] if self.is_vector else []


def is_register(name: str) -> bool:
    return name.removesuffix(FIRST_GROUP) in REGISTER_FIELDS


def is_vector_register(name: str) -> bool:
    return is_register(name) and name.startswith("v")


def is_immediate(name: str, extension: ExtensionDescription) -> bool:
    return not (is_register(name) or name in _OF_ACCESS or name in extension.state)


def _declared(function: Function, mnemonic: str, headers: str, argument: str = "") -> Declaration:
    def layout(spelt: str) -> Layout | None:
        concrete = re.sub(rf"\b{function.element}\b", argument, spelt) if argument else spelt
        return layout_of(concrete, headers)

    parameters = tuple(
        Parameter(
            name + FIRST_GROUP if name == "vs2" and mnemonic.endswith(".vs") else name,
            layout(spelt),
            "&" in spelt and not re.search(r"\bconst\b|&&", spelt),
            re.sub(r"\bconst\b|&", "", spelt).strip(),
        )
        for spelt, name in function.parameters
    )
    result = layout(function.result)
    is_vector = any(is_vector_register(each.name) for each in parameters)
    is_named_vector = bool(result and re.search(r"\.v[a-z]?$", mnemonic))
    return Declaration(result, parameters, is_vector or is_named_vector, argument)


def declarations_of(function: Function, mnemonic: str, headers: str) -> list[Declaration]:
    if not function.element:
        return [_declared(function, mnemonic, headers)]
    sign = "" if function.is_signed else "u"
    every = [_declared(function, mnemonic, headers, f"std::{sign}int{sew}_t") for sew in SEWS]
    fitting = (each for each in every if all(it.element_bits in SEWS for it in each.vectors))
    return [*fitting] or every[:1]


def _of_names(declared: Declaration, extension: ExtensionDescription) -> Iterator[str]:
    known = extension.usable_immediates
    encoded = list[str]()
    for name, _, is_written, spelt in declared.parameters:
        if is_register(name) or name in known or SIZED_IMMEDIATE.fullmatch(name):
            encoded.append(name.removesuffix(FIRST_GROUP))
        elif is_immediate(name, extension):
            yield (
                f"its parameter '{name or spelt}' has no place. Name it "
                f"{', '.join([*REGISTER_FIELDS, *_OF_ACCESS, *extension.state])}; or, for an "
                f"immediate, uimmN or simmN with N bits, or one of {', '.join(known)}. A state "
                "register is declared in extension.yaml"
            )
        if is_written and (is_immediate(name, extension) or name == LOADED):
            yield f"it cannot write {name}; take it by value"
        elif name in (STORED, ADDRESS) and not is_written:
            yield f"{name} is one of its results, and so must be a reference: {spelt}& {name}"
    registers = [name for name in REGISTER_FIELDS if name in encoded]
    if encoded[: len(registers)] != registers:
        yield f"it must take {', '.join(registers)} first, and in that order"


def _of_vector_type(name: str, layout: Layout, declared: Declaration) -> Iterator[str]:
    leading = declared.vectors[0]
    if layout.kind == "float":
        yield f"its {name} is floating point; a vector instruction's operands are integers"
    elif name == "vd" and layout.bits != leading.bits:
        yield f"its vd has {layout.bits} bits, and must have its result's {leading.bits}"
    elif name.startswith("v") and layout.bits != leading.bits:
        if layout.elements != leading.elements:
            yield (
                f"its {name} has {layout.bits} bits in {layout.elements} elements, and must have "
                f"either its result's {leading.bits} bits or its {leading.elements} elements"
            )
    elif name == "rs1":
        sew = min(each.bits for each in declared.vectors) // leading.elements
        if layout.element_bits > sew:
            yield f"its rs1 has {layout.bits} bits, and SEW is {sew}"
    if layout.element_bits not in SEWS:
        yield f"its {name} has elements of {layout.element_bits} bits; RVV's have at most 64"


def _of_scalar_type(name: str, layout: Layout, is_written: bool) -> Iterator[str]:
    has = "it returns" if name == "result" else f"its {name} has"
    is_float = name.startswith("f") or layout.kind == "float"
    if layout.kind == "float" and name != "result" and not name.startswith("f"):
        yield f"its {name} is floating point, and so must be named f{name}"
    elif layout.elements > (1 if is_float else 2) or (
        layout.element_bits not in _REGISTER_BITS
        and (is_written or is_float or layout.elements > 1)
    ):
        yield f"{has} {layout.bits} bits, and a register holds 32 or 64, and a pair two of those"


def mistakes_in(
    declared: Declaration, function: Function, extension: ExtensionDescription
) -> Iterator[str]:
    yield from _of_names(declared, extension)
    if function.element and not declared.is_vector:
        yield "only a vector instruction may be a template, for its SEWs"
    typed = [each for each in declared.parameters if not is_immediate(each.name, extension)]
    if function.result != "void":
        typed.insert(0, Parameter("result", declared.result, True, function.result))
    for name, layout, is_written, spelt in typed:
        if name in extension.state:
            if layout and layout.bits != (bits := extension.state[name]):
                yield f"its {name} has {layout.bits} bits, and that state register {bits}"
        elif not layout:
            yield (
                f"the type of its {name}, {spelt}, has no width that snowrv can read; use "
                "std::uint32_t, its kin, a std::array of them, or an alias"
            )
        elif name in (LOADED, STORED):
            if layout.bits not in SEWS or layout.kind == "xlen":
                yield f"its {name} must have 8, 16, 32 or 64 bits, whatever XLEN is"
        elif not declared.is_vector:
            yield from _of_scalar_type(name, layout, is_written)
        elif declared.vectors:
            yield from _of_vector_type(name, layout, declared)


def description_keys(declared: Declaration, extension: ExtensionDescription) -> dict[str, Any]:
    immediates = [each.name for each in declared.parameters if is_immediate(each.name, extension)]
    unread = (STORED, ADDRESS, *immediates)
    sources = {each.name: each.spelt for each in declared.parameters if each.name not in unread}
    return {"immediates": immediates} | ({"sources": sources} if sources else {})
