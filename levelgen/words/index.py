"""The board words as numbers, and which of them each dial spells."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.model.alphabet import Alphabet
from levelgen.model.anagrams import Anagrams
from levelgen.model.level import dial_key
from levelgen.model.lexicon import EASIEST, Lexicon

Array = NDArray[Any]


class WordIndex:
    """A word's number is its place in `words`: easiest first, then in code point order."""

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
        self.families, _ = _numbered(entry.family for entry in entries)
        self.dials, self.dial_numbers = _numbered(map(dial_key, self.words))
        self._anagrams = Anagrams(self.words)
        self._spelled: dict[str, Array] = {}

    def spelled_by(self, dial: str) -> Array:
        """The numbers of the words that the dial spells, rising. No cost grows with the list."""
        key = dial_key(dial)
        if key not in self._spelled:
            found = map(self.numbers.__getitem__, self._anagrams.spelled_by(key))
            self._spelled[key] = np.array(sorted(found), np.int32)
        return self._spelled[key]

    def numbers_of(self, words: Iterable[str]) -> list[int]:
        """Leaves out what is not a board word."""
        return [self.numbers[word] for word in words if word in self.numbers]


def _numbered(names: Iterable[str]) -> tuple[Array, dict[str, int]]:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64), numbers
