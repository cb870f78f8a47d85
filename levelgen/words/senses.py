"""A designer's meaning: its senses on one line, with a bar between them."""

import re

from levelgen.support.errors import LevelgenError

NO_MEANING = "-"  # the word shows none, not even the dictionary's
MAX_MEANING_LENGTH = 2000


def split_senses(meaning: str) -> list[str]:
    senses = (" ".join(sense.split()) for sense in re.split(r"[|\n]", meaning))
    return list(dict.fromkeys(filter(None, senses)))


def joined_senses(*meanings: str) -> str:
    meaning = " | ".join(split_senses("|".join(meanings)))
    if len(meaning) > MAX_MEANING_LENGTH:
        raise LevelgenError(
            f"the meaning is longer than the limit of {MAX_MEANING_LENGTH:,} characters."
        )
    return meaning
