"""The custom instructions: isa-spec/, and a workspace's own."""

from snowrv.spec.isa.descriptions import STEPS, ExtensionDescription, InstructionDescription
from snowrv.spec.isa.fields import FIELDS, OPCODES
from snowrv.spec.isa.loading import built_in_isa, isa_for, load_isa
from snowrv.spec.isa.model import Instruction, Isa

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
