"""UEA2 and UIA2, and the views of them that vector files use."""

from random import Random
from typing import Annotated, Any, Self

from pydantic import model_validator

from snowrv.algorithms.base import (
    MAX_BYTES,
    U32,
    Case,
    Hex,
    Hex16,
    Placement,
    Stream,
    of_length,
    require_same_length,
)
from snowrv.documents import between
from snowrv.reference import snow3g
from snowrv.sim.job import Buffer, Call, Value, Word

STATE_BYTES, PIECE_BYTES = 256, 64  # of snow_state, and SNOW_PIECE_BYTES

Bearer = Annotated[int, between(0, 31)]
Mac = Annotated[Hex, of_length(4)]


class _Message(Case):
    key: Hex16
    count: U32
    direction: Annotated[int, between(0, 1)]
    bits: Annotated[int, between(0, 8 * MAX_BYTES)]
    input: Hex

    @property
    def size(self) -> int:
        return -(-self.bits // 8)

    @property
    def message(self) -> bytes:
        return self.input[: self.size]

    @model_validator(mode="after")
    def _has_enough_input(self) -> Self:
        if len(self.input) < self.size:
            raise ValueError(
                f"input must have at least {self.size} bytes for {self.bits} bits, "
                f"not {len(self.input)}"
            )
        return self


def _random_message(random: Random, size: int) -> dict[str, Any]:
    count, direction = random.getrandbits(32), random.getrandbits(1)
    return {"key": random.randbytes(16), "count": count, "direction": direction, "bits": 8 * size}


class Uea2Stream(_Message, Stream):
    algorithm = "uea2"
    function = "snow_uea2"

    bearer: Bearer
    output: Hex

    @model_validator(mode="after")
    def _has_whole_output(self) -> Self:
        require_same_length(self.output, self.size, f"for {self.bits} bits")
        return self

    @classmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]:
        return _random_message(random, size) | {"bearer": random.getrandbits(5)}

    def _outputs(self) -> dict[str, bytes]:
        parameters = (self.count, self.bearer, self.direction)
        return {"output": snow3g.uea2(self.key, *parameters, self.message, self.bits)}

    def arguments(self, placement: Placement) -> list[Value]:
        words = map(Word, (self.count, self.bearer, self.direction))
        text = placement.text(self.message, self.output)
        return [placement.source("key", self.key), *words, *text, self.bits]


class Uia2Stream(_Message, Stream):
    algorithm = "uia2"
    function = "snow_uia2"

    fresh: U32
    mac: Mac

    @classmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]:
        return _random_message(random, size) | {"fresh": random.getrandbits(32)}

    def _outputs(self) -> dict[str, bytes]:
        parameters = (self.count, self.fresh, self.direction)
        return {"mac": snow3g.uia2(self.key, *parameters, self.message, self.bits)}

    def arguments(self, placement: Placement) -> list[Value]:
        words = map(Word, (self.count, self.fresh, self.direction))
        key, message = placement.source("key", self.key), placement.source("input", self.message)
        return [key, *words, message, self.bits, placement.result("mac", self.mac)]


class Eia1Case(_Message):
    algorithm = "uia2"

    bearer: Bearer
    mac: Mac

    def calls(self, placement: Placement) -> list[Call]:
        return Uia2Stream(**dict(self), fresh=self.bearer << 27).calls(placement)


def _reverse_words(data: bytes) -> bytes:
    return b"".join(data[at : at + 4] for at in (12, 8, 4, 0))


class Snow3gCase(Case):
    """Raw keystream. A case that gives its key and IV in both word orders is run with each."""

    algorithm = "uea2"

    key: Hex16
    iv: Hex16
    key_3gpp: Hex16 | None = None
    iv_3gpp: Hex16 | None = None
    offset: Annotated[int, between(0, MAX_BYTES)] = 0
    output: Hex

    def calls(self, placement: Placement) -> list[Call]:
        key, iv = _reverse_words(self.key), _reverse_words(self.iv)
        spellings = dict.fromkeys([(key, iv), (self.key_3gpp or key, self.iv_3gpp or iv)])
        return [call for pair in spellings for call in self._calls_with(*pair, placement)]

    def _calls_with(self, key: bytes, iv: bytes, placement: Placement) -> list[Call]:
        state = Buffer("state", bytes(STATE_BYTES), writable=True)
        lead = self.offset % PIECE_BYTES
        skipped = Buffer("skipped keystream", bytes(self.offset - lead), writable=True)
        size = lead + len(self.output)
        text = placement.text(bytes(size), self.output)
        return [
            Call(
                "snow_snow3g_init",
                [state, placement.source("key", key), placement.source("iv", iv)],
            ),
            Call("snow_snow3g_xor", [state, skipped, skipped, len(skipped)]),
            Call("snow_snow3g_xor", [state, *text, size]),
        ]
