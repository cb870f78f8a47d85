"""A word's tags as text: lower-case names with spaces between them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from levelgen.support.errors import LevelgenError

MAX_TAGS = 20
MAX_TAG_LENGTH = 30
_TAG = re.compile(rf"\w[\w-]{{0,{MAX_TAG_LENGTH - 1}}}")


@lru_cache(maxsize=4096)  # a list has few sets of tags, and its words then share them
def split_tags(text: str) -> frozenset[str]:
    """Commas and semicolons also part tags, and letter case does not count."""
    names = unicodedata.normalize("NFC", text.replace("İ", "i").lower())
    tags = frozenset(re.findall(r"[^\s,;]+", names))
    for tag in sorted(tags):
        if not _TAG.fullmatch(tag):
            raise LevelgenError(
                f"the tag {tag[:40]!r} is not a name of up to {MAX_TAG_LENGTH} letters, digits "
                "and hyphens."
            )
    if len(tags) > MAX_TAGS:
        raise LevelgenError(f"a word may have {MAX_TAGS} tags, and this one has {len(tags):,}.")
    return tags


def tags_named(tags: str | Iterable[str]) -> frozenset[str]:
    return split_tags(tags if isinstance(tags, str) else " ".join(tags))


def joined_tags(tags: Iterable[str]) -> str:
    return " ".join(sorted(tags))
