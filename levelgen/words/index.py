"""The board words as numbers, and which of them each dial spells."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.model.alphabet import Alphabet
from levelgen.model.level import dial_key
from levelgen.model.lexicon import EASIEST, Lexicon
from levelgen.words.speller import Speller

Array = NDArray[Any]


class WordIndex:
    """A word's number is its place in `words`: easiest first, then in code point order.

    `families` has two columns, for a compound's halves. Any other word has its family in both.
    """

    def __init__(self, lexicon: Lexicon, alphabet: Alphabet) -> None:
        entries = [e for e in lexicon.by_word.values() if e.score >= EASIEST]
        entries = [
            e for e in entries if alphabet.can_write(e.word) and e.word not in lexicon.filtered
        ]
        entries.sort(key=lambda entry: (entry.score, entry.word))
        self.lexicon = lexicon
        self.words = [entry.word for entry in entries]
        self.numbers = {word: number for number, word in enumerate(self.words)}
        self.scores = np.array([entry.score for entry in entries], np.int64)
        self.lengths = np.array([len(word) for word in self.words], np.int64)
        self.approved = np.array([entry.approved for entry in entries], np.bool_)
        families, names = _numbered(e.families[half] for e in entries for half in (0, -1))
        self.families, self.family_count = families.reshape(-1, 2), len(names)
        self.dials, self.dial_numbers = _numbered(map(dial_key, self.words))
        self._tags = {number: entry.tags for number, entry in enumerate(entries) if entry.tags}
        self._spelled: dict[str, Array] = {}

    @cached_property
    def speller(self) -> Speller:
        return Speller(self.words)

    def spelled_by(self, dial: str) -> Array:
        """The numbers of the words that the dial spells, rising. No cost grows with the list."""
        key = dial_key(dial)
        if key not in self._spelled:
            self._spelled[key] = self.speller.spelled_by([key]).words
        return self._spelled[key]

    def banned_spelled_by(self, dials: Sequence[str]) -> Array:
        """For each dial, how many banned words it spells."""
        return np.diff(self._banned.spelled_by(dials).starts)

    def tagged(self, tags: frozenset[str]) -> Array:
        """For each word, whether it has one of these tags."""
        has_one = np.zeros(len(self.words), np.bool_)
        has_one[[number for number, own in self._tags.items() if not tags.isdisjoint(own)]] = True
        return has_one

    def numbers_of(self, words: Iterable[str]) -> list[int]:
        """Leaves out what is not a board word."""
        return [self.numbers[word] for word in words if word in self.numbers]

    @cached_property
    def _banned(self) -> Speller:
        return Speller(list(self.lexicon.filtered))


def _numbered(names: Iterable[str]) -> tuple[Array, dict[str, int]]:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64), numbers
