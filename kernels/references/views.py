"""Published vectors that state UIA2 and SNOW 3G in other terms than our functions take."""

from typing import Annotated, Any

from pydantic import BaseModel

from snowrv.support.documents import between, validate
from snowrv.workloads.calls import Buffer, Call, Placement
from snowrv.workloads.catalogue import find_workload
from snowrv.workloads.signature import MAX_BYTES, Hex, Whole, of_length
from snowrv.workloads.workload import Case

STATE_BYTES, CHUNK_BYTES = 256, 64  # of snow_state, and SNOW_PIECE_BYTES


class _Bearer(BaseModel, strict=True):
    bearer: Annotated[Whole, between(0, 31)]


def eia1(fields: dict[str, Any], origin: str) -> Case:
    fresh = validate(_Bearer, fields, origin).bearer << 27
    return find_workload("uia2").case(fields | {"fresh": fresh}, origin)


def _reverse_words(data: bytes) -> bytes:
    return b"".join(data[at : at + 4] for at in (12, 8, 4, 0))


class _Keystream(BaseModel, strict=True, frozen=True):
    """A case that gives its key and IV in both word orders is run with each."""

    key: Annotated[Hex, of_length(16)]
    iv: Annotated[Hex, of_length(16)]
    key_3gpp: Annotated[Hex, of_length(16)] | None = None
    iv_3gpp: Annotated[Hex, of_length(16)] | None = None
    offset: Annotated[Whole, between(0, MAX_BYTES)] = 0
    output: Hex

    def calls(self, placement: Placement) -> list[Call]:
        key, iv = _reverse_words(self.key), _reverse_words(self.iv)
        spellings = dict.fromkeys([(key, iv), (self.key_3gpp or key, self.iv_3gpp or iv)])
        return [call for pair in spellings for call in self._calls_with(*pair, placement)]

    def _calls_with(self, key: bytes, iv: bytes, placement: Placement) -> list[Call]:
        state = Buffer("state", bytes(STATE_BYTES), writable=True)
        lead = self.offset % CHUNK_BYTES
        skipped = Buffer("skipped keystream", bytes(self.offset - lead), writable=True)
        size = lead + len(self.output)
        head = [state, placement.source("key", key), placement.source("iv", iv)]
        return [
            Call("snow_snow3g_init", head),
            Call("snow_snow3g_xor", [state, skipped, skipped, len(skipped)]),
            Call("snow_snow3g_xor", [state, *placement.text(bytes(size), self.output), size]),
        ]


def snow3g(fields: dict[str, Any], origin: str) -> _Keystream:
    return validate(_Keystream, fields, origin)
