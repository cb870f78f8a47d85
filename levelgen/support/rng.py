"""A random generator that gives the same numbers on every machine and Python version."""

import hashlib


def draw(*stream: object) -> int:
    """63 random bits that depend on the arguments alone, such as a seed and a level number."""
    digest = hashlib.blake2b(":".join(map(str, stream)).encode(), digest_size=8).digest()
    return int.from_bytes(digest, "big") >> 1
