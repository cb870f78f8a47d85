"""All that is stored about one language's words, and how their tags and senses are written."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import lru_cache

from levelgen.model.lexicon import Entry
from levelgen.support.errors import LevelgenError

REMOVED = "removed"  # In text, this stands for the score of a word whose id is retired.
NO_MEANING = "-"  # A word with this meaning shows none, not even the shipped one.
MAX_MEANING_LENGTH = 2000
MAX_TAGS = 20
MAX_TAG_LENGTH = 30
_TAG = re.compile(rf"\w[\w-]{{0,{MAX_TAG_LENGTH - 1}}}")


@dataclass
class WordList:
    """`meanings` are the designers' own, by word. `credits` are by the table that they are for.

    The `shipped_` texts came with the list. A spelling is a word as a dictionary prints it, with
    its accents. A word's forms are its inflections, with spaces between them.
    """

    entries: dict[int, Entry] = field(default_factory=dict)
    retired: dict[int, str] = field(default_factory=dict)
    meanings: dict[str, str] = field(default_factory=dict)
    credits: dict[str, str] = field(default_factory=dict)
    shipped_meanings: dict[str, str] = field(default_factory=dict)
    shipped_spellings: dict[str, str] = field(default_factory=dict)
    shipped_forms: dict[str, str] = field(default_factory=dict)

    def copy(self) -> "WordList":
        return WordList(**{name: dict(table) for name, table in vars(self).items()})

    def words_by_id(self) -> dict[int, str]:
        """The word of every id, retired or not."""
        return {number: entry.word for number, entry in self.entries.items()} | self.retired

    def ids_by_word(self) -> dict[str, list[int]]:
        """Retired ids too. Only an adopted word has more than one."""
        ids: dict[str, list[int]] = {}
        for number, word in self.words_by_id().items():
            ids.setdefault(word, []).append(number)
        return ids

    def credit(self, table: str) -> str:
        """The table's own credit, and then those of its imports, `table/NAME`."""
        texts = (text for s, text in sorted(self.credits.items()) if s.partition("/")[0] == table)
        return "\n".join(dict.fromkeys(texts))

    def put(self, entry: Entry) -> None:
        self.entries[entry.id] = entry
        self.retired.pop(entry.id, None)

    def retire(self, number: int, word: str) -> None:
        self.retired[number] = word
        self.entries.pop(number, None)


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
