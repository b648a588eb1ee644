"""Random cases in which all that may vary does, and changes that must make them forgeries."""

from snowrv.workloads.catalogue import find_workload

TAGS = {"snowv-gcm": "tag", "aes256-gcm": "tag", "nca4": "tag", "nia4": "mac"}
WITH_AAD = ("snowv-gcm", "aes256-gcm", "nca4")


def varied(algorithm, random, size, **given):
    """Besides the message's length: its spare bits, header, associated data and tag's length."""
    if algorithm in ("uea2", "uia2") and size:
        given.setdefault("bits", 8 * size - random.randrange(8))
    if algorithm in WITH_AAD:
        given.setdefault("aad", random.randbytes(random.choice([0, size % 20, size % 70])))
    if algorithm == "pdcp":
        given.setdefault("header", random.randbytes(random.randint(1, 4)))
    if algorithm in ("nia4", "nca4"):
        given.setdefault(TAGS[algorithm], bytes(random.randint(4, 16)))
    return find_workload(algorithm).sample(random, size, **given)


def flipped(case, field, index=0):
    """With one bit of that field changed, and nothing worked out again."""
    value = case[field]
    if isinstance(value, int):
        return case.replaced(**{field: value ^ 1})
    changed = bytearray(value)
    changed[index] ^= 0x80
    return case.replaced(**{field: bytes(changed)})
