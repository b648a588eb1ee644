"""Makes an instruction's operands from its function's declaration and from its description."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from snowrv.spec.isa.declarations import Declaration, Parameter, is_immediate, is_register
from snowrv.spec.isa.descriptions import (
    ExtensionDescription,
    ImmediateDescription,
    InstructionDescription,
)
from snowrv.spec.isa.fields import FIELDS, REGISTER_FIELDS, Bits
from snowrv.spec.isa.operands import (
    ADDRESS,
    FIRST_GROUP,
    LOADED,
    SIZED_IMMEDIATE,
    STATE_WORD_BITS,
    Layout,
    Operand,
    Place,
    Signature,
)

_WORD = Layout(32)


def described(spec: InstructionDescription) -> Declaration:
    """For a function that leaves its operands to its description."""
    order = [*REGISTER_FIELDS]
    names = sorted(spec.sources, key=lambda name: order.index(name.removesuffix(FIRST_GROUP)))
    is_vector = bool(spec.elements) or any(name.startswith("v") for name in names)
    return Declaration(_WORD, (*map(Parameter, names),), is_vector)


def as_stated(
    declared: Declaration, spec: InstructionDescription, has_sources: bool
) -> Declaration:
    """A description's widths hold for every register, whatever types the function has."""
    stated = Layout(spec.elements.sew, spec.elements.group) if spec.elements else None
    stated = stated or (Layout(spec.width) if spec.width and not declared.is_vector else None)

    def is_like_result(each: Parameter) -> bool:
        is_one_integer = bool(each.layout and each.layout[1:] == _WORD[1:] and each.name[0] == "r")
        return is_register(each.name) and bool(
            stated or (has_sources and is_one_integer and declared.result and not each.is_written)
        )

    return replace(
        declared,
        result=declared.result and (stated or declared.result),
        parameters=tuple(
            each._replace(layout=None if declared.result else stated)
            if is_like_result(each)
            else each
            for each in declared.parameters
        ),
        is_vector=declared.is_vector or bool(spec.elements),
    )


def _register(parameter: Parameter, declared: Declaration) -> Operand:
    """A source that is narrower than its register, or than the result, is its low bits."""
    name, layout = parameter.name.removesuffix(FIRST_GROUP), parameter.layout
    result = declared.result or _WORD
    place: Place = "integer"
    if name.startswith("v"):
        place, leading = "vector" if name == parameter.name else "first", declared.vectors[0]
        layout = layout if layout and layout.bits != leading.bits else leading
    elif declared.is_vector:
        narrowest = min(each.bits for each in declared.vectors)
        layout = Layout(narrowest // declared.vectors[0].elements)
    elif layout and (name.startswith("f") or layout.elements > 1):
        place = "float" if name.startswith("f") else "pair"
    elif not layout or (layout.kind == "integer" and not parameter.is_written):
        least = result.element_bits if result.kind == "integer" else _WORD.bits
        layout = Layout(max(least, layout.bits if layout else 0))
    bits = REGISTER_FIELDS[name]
    return Operand(name, bits.low, bits.width, place, layout, is_written=parameter.is_written)


def _immediates(
    names: Sequence[str], extension: ExtensionDescription, fixed: Sequence[Bits]
) -> Iterator[Operand]:
    """One that is not declared, but that its name sizes, gets the lowest free bits."""
    declared = extension.usable_immediates
    found = {name: declared[name].named(name) for name in names if name in declared}
    for name in names:
        if name not in found and (sized := SIZED_IMMEDIATE.fullmatch(name)):
            width, taken = int(sized[2]), [*fixed, *found.values()]
            places = [Bits(name, low, width) for low in range(FIELDS["rs1"].low, 33 - width)]
            free = (each for each in places if not any(each.mask & bits.mask for bits in taken))
            low = next(free, places[-1]).low
            stated = ImmediateDescription(bits=[low + width - 1, low], signed=sized[1] == "s")
            found[name] = stated.named(name)
        yield found[name]


def _returned(declared: Declaration) -> Operand | None:
    if not (result := declared.result):
        return None
    is_float = result.kind == "float" or any(each.name == "frd" for each in declared.parameters)
    name = "vd" if declared.is_vector else "frd" if is_float else "rd"
    operand = _register(Parameter(name, result, is_written=True), declared)
    return replace(operand, is_read=False, is_returned=True)


def signature_of(
    declared: Declaration,
    immediates: Sequence[str],
    extension: ExtensionDescription,
    first_state: int,
) -> Signature:
    """`first_state` is the number of the extension's first state register."""

    def operand(parameter: Parameter) -> Operand:
        name, layout, is_written, _ = parameter
        if is_register(name):
            return _register(parameter, declared)
        if name in extension.state:
            words = Layout(STATE_WORD_BITS, extension.state[name] // STATE_WORD_BITS)
            number = first_state + [*extension.state].index(name)
            return Operand(name, 0, 0, "state", words, True, is_written, state_number=number)
        assert layout
        place: Place = "address" if name == ADDRESS else "memory"
        return Operand(name, 0, 0, place, layout, name == LOADED, is_written)

    others = [operand(it) for it in declared.parameters if not is_immediate(it.name, extension)]
    returned = _returned(declared)
    for index, each in enumerate(others):
        if (
            returned
            and not each.is_written
            and replace(each, is_read=False)
            == replace(returned, is_written=False, is_returned=False)
        ):
            returned = others[index] = replace(returned, is_read=True)

    fixed = [*others, *filter(None, [returned]), *([FIELDS["vm"]] if declared.is_vector else [])]
    placed = [*_immediates(immediates, extension, fixed)]
    in_order = [
        (placed if is_immediate(each.name, extension) else others).pop(0)
        for each in declared.parameters
        if placed or not is_immediate(each.name, extension)
    ]
    return Signature((*in_order, *placed), returned, declared.argument)
