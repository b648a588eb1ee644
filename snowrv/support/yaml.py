"""YAML 1.2, without its guesses about numbers."""

import re
from dataclasses import dataclass
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor


@dataclass(frozen=True)
class AmbiguousNumber:
    """Digits after a zero, such as 010: two, eight or ten. Only its field can know which."""

    digits: str

    def __repr__(self) -> str:
        return self.digits


class _Constructor(SafeConstructor):
    def integer(self, node: Any) -> Any:
        if re.fullmatch(r"0+[1-7][0-7]+", node.value):
            return AmbiguousNumber(node.value)
        is_hex_text = re.fullmatch(r"0\d*[89]\d*", node.value)
        return node.value if is_hex_text else self.construct_yaml_int(node)


_Constructor.add_constructor("tag:yaml.org,2002:int", _Constructor.integer)
# No field takes a fraction, and a word of hex such as 1e000000 looks like one.
_Constructor.add_constructor("tag:yaml.org,2002:float", _Constructor.construct_yaml_str)


def yaml_reader() -> YAML:
    """It refuses a key that is given twice."""
    reader = YAML(typ="safe", pure=True)
    reader.Constructor = _Constructor
    return reader
