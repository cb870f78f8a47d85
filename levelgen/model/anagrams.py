"""Finds the words that a dial spells."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import combinations

from levelgen.model.level import can_spell


class Anagrams:
    """Words by their letters, so that the cost of a dial does not grow with the list."""

    def __init__(self, words: Iterable[str]) -> None:
        self._words: dict[tuple[str, ...], list[str]] = defaultdict(list)
        for word in words:
            self._words[tuple(sorted(word))].append(word)
        self._lengths = set(map(len, self._words))

    def spelled_by(self, dial: str) -> list[str]:
        """In no particular order."""
        if 2 ** len(dial) > len(self._words):  # fewer words than ways to pick letters
            return [w for same in self._words.values() if can_spell(same[0], dial) for w in same]
        picks = {pick for n in self._lengths for pick in combinations(sorted(dial), n)}
        return [word for pick in picks & self._words.keys() for word in self._words[pick]]
