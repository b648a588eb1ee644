"""YAML 1.2, without its guesses about numbers."""

import re
from copy import deepcopy
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from ruamel.yaml import YAML
from ruamel.yaml.constructor import SafeConstructor
from ruamel.yaml.nodes import MappingNode, Node, SequenceNode

MAX_VALUES = 10_000


@dataclass(frozen=True)
class AmbiguousNumber:
    """Digits after a zero, such as 010: two, eight or ten. Only its field can know which."""

    digits: str

    def __repr__(self) -> str:
        return self.digits


class HexNumber(int):
    """It remembers its digits, for a field that wants hex text."""

    digits: str


def _expanded_size(node: Node, sizes: dict[int, int]) -> int:
    """With each alias written out."""
    if id(node) not in sizes:
        pairs = node.value if isinstance(node, MappingNode) else ()
        members = node.value if isinstance(node, SequenceNode) else chain.from_iterable(pairs)
        sizes[id(node)] = 1 + sum(_expanded_size(member, sizes) for member in members)
    return sizes[id(node)]


class _Constructor(SafeConstructor):
    def construct_document(self, node: Any) -> Any:
        if _expanded_size(node, {}) > MAX_VALUES:
            raise ValueError(f"with its aliases written out, it has over {MAX_VALUES:,} values")
        return super().construct_document(node)

    def integer(self, node: Any) -> Any:
        if re.fullmatch("0x[0-9a-fA-F]+", node.value):
            number = HexNumber(node.value, 16)
            number.digits = node.value.removeprefix("0x")
            return number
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


@lru_cache(maxsize=256)
def _parsed(text: str) -> Any:
    return yaml_reader().load(text)


def parse_yaml(text: str) -> Any:
    """The parser is slow, and the API reads every description again at each call."""
    return deepcopy(_parsed(text))
