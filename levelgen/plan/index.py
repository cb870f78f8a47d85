"""The board words as numbers, and which of them each of thousands of dials spells.

Each letter has a random 64-bit value, so anagrams are the words with equal sums. A dial's words
are found by looking up the sum of each subset of its letters.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.model.language import Alphabet
from levelgen.model.level import dial_key
from levelgen.model.lexicon import EASIEST, Lexicon
from levelgen.support.rng import draw

Array = NDArray[Any]

SUMS_AT_ONCE = 1 << 17  # keeps the arrays in the processor's cache
SIEVE_SIZE = 1 << 20  # most sums are no word's, and a table of their low bits tells so quickly


class Spelled(NamedTuple):
    """Dial `i` spells `words[starts[i]:starts[i + 1]]`, which are places in the list, rising."""

    starts: Array
    words: Array


class Speller:
    """Finds the words of a list that each of many dials spells, all at once."""

    def __init__(self, words: Sequence[str]) -> None:
        sums = _letter_values(words).sum(axis=1)
        self._words = np.argsort(sums, kind="stable")
        self._sums = sums[self._words]
        self._sieve = np.zeros(SIEVE_SIZE, np.bool_)
        self._sieve[sums & SIEVE_SIZE - 1] = True

    def spelled_by(self, dials: Sequence[str]) -> Spelled:
        pairs = np.sort(np.concatenate([np.empty(0, np.int64), *self._pairs(dials)]))
        starts = np.searchsorted(pairs, np.arange(len(dials) + 1) << 32)
        return Spelled(starts, (pairs & 0xFFFFFFFF).astype(np.int32))

    def _pairs(self, dials: Sequence[str]) -> Iterator[Array]:
        """Yields arrays that hold `dial << 32 | word` for each word that a dial spells."""
        values, lengths = _letter_values(dials), np.array([len(dial) for dial in dials])
        for length in set(lengths.tolist()) - {0}:
            alike, step = np.flatnonzero(lengths == length), max(SUMS_AT_ONCE >> length, 1)
            for start in range(0, len(alike), step):
                some = alike[start : start + step]
                rows, words = self._words_of(np.sort(values[some, :length], axis=1))
                yield some[rows] << 32 | words

    def _words_of(self, letters: Array) -> tuple[Array, Array]:
        """Takes a row of sorted letter values for each dial, and pairs rows with their words."""
        sums = np.zeros((len(letters), 1), np.int64)
        for column in letters.T:
            sums = np.hstack([sums, sums + column[:, None]])
        rows, subsets = np.nonzero(self._sieve[sums & SIEVE_SIZE - 1])
        # Of two equal letters a subset must take the first, or a word would be found twice.
        repeats = (letters[:, 1:] == letters[:, :-1]) @ (2 << np.arange(letters.shape[1] - 1))
        is_first = subsets & ~(subsets << 1) & repeats[rows] == 0
        rows, wanted = rows[is_first], sums[rows[is_first], subsets[is_first]]
        first = np.searchsorted(self._sums, wanted)
        counts = np.searchsorted(self._sums, wanted, side="right") - first
        places = np.arange(counts.sum()) + np.repeat(first + counts - np.cumsum(counts), counts)
        return np.repeat(rows, counts), self._words[places]


def _letter_values(words: Sequence[str]) -> Array:
    """A row for each word, padded with zeros. Sums of the values may wrap round."""
    text = np.array(words, np.str_)
    codes = text.view(np.uint32).reshape(len(words), text.itemsize // 4)
    values = np.zeros(codes.max(initial=0) + 1, np.int64)
    for letter in set("".join(words)):
        values[ord(letter)] = draw("letter", letter)
    found: Array = values[codes]
    return found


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
        """Returns the numbers of the words that the dial spells, in rising order."""
        key = dial_key(dial)
        if key not in self._spelled:
            self._spelled[key] = self.speller.spelled_by([key]).words
        return self._spelled[key]

    def banned_spelled_by(self, dials: Sequence[str]) -> Array:
        """Counts the banned words that each dial spells."""
        return np.diff(self._banned.spelled_by(dials).starts)

    def tagged(self, tags: frozenset[str]) -> Array:
        """Says for each word whether it has one of these tags."""
        has_one = np.zeros(len(self.words), np.bool_)
        has_one[[number for number, own in self._tags.items() if not tags.isdisjoint(own)]] = True
        return has_one

    def numbers_of(self, words: Iterable[str]) -> list[int]:
        """Returns the words' numbers, leaving out any that is not a board word."""
        return [self.numbers[word] for word in words if word in self.numbers]

    @cached_property
    def _banned(self) -> Speller:
        return Speller(list(self.lexicon.filtered))


def _numbered(names: Iterable[str]) -> tuple[Array, dict[str, int]]:
    numbers: dict[str, int] = {}
    return np.array([numbers.setdefault(name, len(numbers)) for name in names], np.int64), numbers
