"""SNOW-V, its descendants, and SNOW-V-GCM."""

from random import Random
from typing import Annotated, Any, ClassVar, Self

from pydantic import model_validator

from snowrv.algorithms.base import Hex, Hex16, Placement, Stream, of_length, require_same_length
from snowrv.reference import snowv
from snowrv.sim.job import Call, Value


class SnowvStream(Stream):
    algorithm = "snowv"
    function = "snow_snowv"
    variant: ClassVar[snowv.Variant] = snowv.SNOW_V

    key: Annotated[Hex, of_length(32)]
    iv: Hex16
    output: Hex

    @model_validator(mode="after")
    def _has_whole_output(self) -> Self:
        require_same_length(self.output, len(self.input), "as input does")
        return self

    @classmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]:
        return {"key": random.randbytes(32), "iv": random.randbytes(16)}

    def _outputs(self) -> dict[str, bytes]:
        return {"output": snowv.snowv(self.key, self.iv, self.input, self.variant)}

    def _key_and_iv(self, placement: Placement) -> list[Value]:
        return [placement.source("key", self.key), placement.source("iv", self.iv)]

    def arguments(self, placement: Placement) -> list[Value]:
        text = placement.text(self.input, self.output)
        return [*self._key_and_iv(placement), *text, len(self.input)]


class SnowviStream(SnowvStream):
    algorithm = "snowvi"
    function = "snow_snowvi"
    variant = snowv.SNOW_VI


class Nea4Stream(SnowvStream):
    algorithm = "nea4"
    function = "snow_nea4"
    variant = snowv.SNOW_5G


class GcmStream(SnowvStream):
    algorithm = "snowv-gcm"
    function = "snow_snowv_gcm_seal"

    aad: Hex = b""
    tag: Hex16

    def _outputs(self) -> dict[str, bytes]:
        output, tag = snowv.gcm_seal(self.key, self.iv, self.aad, self.input)
        return {"output": output, "tag": tag}

    def _head(self, placement: Placement) -> list[Value]:
        return [*self._key_and_iv(placement), placement.source("aad", self.aad), len(self.aad)]

    def arguments(self, placement: Placement) -> list[Value]:
        text, tag = placement.text(self.input, self.output), placement.result("tag", self.tag)
        return [*self._head(placement), *text, len(self.input), tag]

    def open_call(self, placement: Placement, tag: bytes) -> Call:
        """With any tag but the right one, it must refuse, and may not write its output at all."""
        genuine = tag == self.tag
        text = placement.text(self.output, self.input) if genuine else placement.locked(self.output)
        arguments = [*self._head(placement), *text, len(self.input), placement.source("tag", tag)]
        return Call(
            self.function.replace("_seal", "_open"), arguments, returns=0 if genuine else -1
        )

    def calls(self, placement: Placement) -> list[Call]:
        forged = self.tag[:-1] + bytes([self.tag[-1] ^ 1])
        opens = [self.open_call(placement, tag) for tag in (self.tag, forged)]
        return [*super().calls(placement), *opens]
