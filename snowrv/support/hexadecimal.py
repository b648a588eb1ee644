"""Hex as standards, C sources and packet dumps print it."""

import re
from typing import Any

_PREFIXED = re.compile(r"\s*0[xX][0-9a-fA-F]+\s*")


def hex_words(text: str) -> list[str]:
    """The digits of each word. Any space, a comma or a colon parts them, and 0x may start one."""
    words = [re.sub("^0[xX]", "", word) for word in re.split(r"[\s,:]+", text) if word]
    for word in words:
        if not re.fullmatch("[0-9a-fA-F]+", word):
            raise ValueError(f"must be hex digits, and {word!r:.40} is not")
    return words


def hex_bytes(text: str) -> bytes:
    """In a list such as 0x4, 0xe0 a lone digit is a byte. Elsewhere it is likelier to be a slip."""
    words = hex_words(re.sub(r"\b0[xX](?=[0-9a-fA-F]\b)", "0", text) if "," in text else text)
    for word in words:
        if len(word) % 2:
            raise ValueError(f"must have hex digits in pairs, and {word!r:.40} has {len(word)}")
    return bytes.fromhex("".join(words))


def number_from_text(value: Any) -> Any:
    """JSON has no hex numbers, so they come in quotes. Digits alone could be hex or decimal."""
    if isinstance(value, str) and not _PREFIXED.fullmatch(value):
        raise ValueError(
            f"must be a number, or hex in quotes that starts with 0x, not {value!r:.40}"
        )
    return int(value, 16) if isinstance(value, str) else value
