"""Gives a new word its id. The rule never changes: branches and shipped lists must agree on it."""

import hashlib
from collections.abc import Container
from itertools import count

MAX_ID = 2**31 - 1  # games keep ids in a Java int
# Counted ids stay below this range, and a tool that takes the highest id plus one has room above.
_FIRST_ID, _ID_COUNT = 10_000_000, 2_000_000_000


def new_id(word: str, taken: Container[int] = ()) -> int:
    """An id made from the spelling alone, unless another word happens to have that one."""
    digests = (hashlib.sha256(f"{attempt} {word}".encode()).digest() for attempt in count())
    numbers = (_FIRST_ID + int.from_bytes(digest[:8]) % _ID_COUNT for digest in digests)
    return next(number for number in numbers if number not in taken)
