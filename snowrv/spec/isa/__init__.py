"""The custom instructions: isa-spec/, and a workspace's own."""

from snowrv.spec.isa.loading import built_in_isa, isa_for, load_isa
from snowrv.spec.isa.model import (
    FIELDS,
    OPCODES,
    STEPS,
    ExtensionDescription,
    Instruction,
    InstructionDescription,
    Isa,
)

__all__ = [
    "FIELDS",
    "OPCODES",
    "STEPS",
    "ExtensionDescription",
    "Instruction",
    "InstructionDescription",
    "Isa",
    "built_in_isa",
    "isa_for",
    "load_isa",
]
