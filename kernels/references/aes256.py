"""AES-256 in counter mode and GCM, from the package cryptography."""

from cryptography.hazmat.primitives.ciphers import Cipher, algorithms, modes
from cryptography.hazmat.primitives.ciphers.aead import AESGCM


def ctr(key: bytes, iv: bytes, data: bytes) -> bytes:
    def encrypt(counter: bytes, text: bytes) -> bytes:
        return Cipher(algorithms.AES(key), modes.CTR(counter)).encryptor().update(text)

    # Only the last 32 bits count, whereas the library would carry out of them.
    wraps_at = 16 * (2**32 - int.from_bytes(iv[12:]))
    return encrypt(iv, data[:wraps_at]) + encrypt(iv[:12] + bytes(4), data[wraps_at:])


def gcm_seal(key: bytes, iv: bytes, aad: bytes, data: bytes) -> tuple[bytes, bytes]:
    sealed = AESGCM(key).encrypt(iv, data, aad)
    return sealed[:-16], sealed[-16:]
