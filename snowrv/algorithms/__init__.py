"""Each algorithm's inputs and outputs, and the C calls that compute them."""

from snowrv.algorithms.aes import AesCtrStream, AesGcmStream
from snowrv.algorithms.base import Case, Stream
from snowrv.algorithms.snow3g import Eia1Case, Snow3gCase, Uea2Stream, Uia2Stream
from snowrv.algorithms.snowv import GcmStream, Nea4Stream, SnowviStream, SnowvStream

ALGORITHMS: dict[str, type[Stream]] = {
    stream.algorithm: stream
    for stream in (
        *(Uea2Stream, Uia2Stream, SnowvStream, GcmStream, SnowviStream, Nea4Stream),
        *(AesCtrStream, AesGcmStream),
    )
}

# What a vector file may name: the algorithms, and two views of them.
CASE_TYPES: dict[str, type[Case]] = {**ALGORITHMS, "snow3g": Snow3gCase, "eia1": Eia1Case}
