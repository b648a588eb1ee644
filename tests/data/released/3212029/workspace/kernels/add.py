def reference(key, count, message):
    return bytes((byte + key[0] + count) % 256 for byte in message)
