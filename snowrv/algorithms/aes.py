"""AES-256 in counter mode and GCM, the rivals. The package cryptography is their reference."""

from random import Random
from typing import Annotated, Any

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM

from snowrv.algorithms.base import Hex, of_length
from snowrv.algorithms.snowv import GcmStream, SnowvStream


class AesCtrStream(SnowvStream):
    algorithm = "aes256-ctr"
    function = "snow_aes256_ctr"

    def _outputs(self) -> dict[str, bytes]:
        def encrypt(counter: bytes, text: bytes) -> bytes:
            return Cipher(algorithms.AES(self.key), modes.CTR(counter)).encryptor().update(text)

        # Only the last 32 bits count, whereas the library would carry out of them.
        wraps_at = 16 * (2**32 - int.from_bytes(self.iv[12:]))
        before, after = self.input[:wraps_at], self.input[wraps_at:]
        return {"output": encrypt(self.iv, before) + encrypt(self.iv[:12] + bytes(4), after)}


class AesGcmStream(GcmStream):
    algorithm = "aes256-gcm"
    function = "snow_aes256_gcm_seal"

    iv: Annotated[Hex, of_length(12)]

    @classmethod
    def _random_inputs(cls, random: Random, size: int) -> dict[str, Any]:
        return {"key": random.randbytes(32), "iv": random.randbytes(12)}

    def _outputs(self) -> dict[str, bytes]:
        sealed = AESGCM(self.key).encrypt(self.iv, self.input, self.aad)
        return {"output": sealed[:-16], "tag": sealed[-16:]}
