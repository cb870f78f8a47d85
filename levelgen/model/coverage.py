"""How many of the words that a player will try are on the board.

Players try the everyday words that the dial spells. The hit rate is the share of them that fill a
slot. Coverage is more lenient: it counts only the words that are as long as one of the slots.
"""

from collections.abc import Iterable
from typing import NamedTuple

from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon


class Coverage(NamedTuple):
    """A dial's everyday words in three groups, each in alphabetical order.

    A word that is `left_out` is as long as one of the slots, and one `without_slot` is not.
    """

    on_board: list[str]
    left_out: list[str]
    without_slot: list[str]

    @property
    def share(self) -> float:
        """The coverage, from 0 to 1. A level with no everyday words leaves none out."""
        tried = len(self.on_board) + len(self.left_out)
        return len(self.on_board) / tried if tried else 1.0

    @property
    def hit_rate(self) -> float:
        """The share of all the dial's everyday words that are on the board, from 0 to 1."""
        tried = len(self.on_board) + len(self.missed)
        return len(self.on_board) / tried if tried else 1.0

    @property
    def missed(self) -> list[str]:
        """The everyday words that fill nothing."""
        return self.left_out + self.without_slot


def coverage(level: Level, lexicon: Lexicon) -> Coverage:
    return coverage_of_words(level.board.words, level.dial, lexicon)


def coverage_of_words(words: Iterable[str], dial: str, lexicon: Lexicon) -> Coverage:
    """The coverage that any board of these words would have."""
    on_board = set(words)
    lengths = {len(word) for word in on_board}
    groups = Coverage([], [], [])
    for word in lexicon.everyday_words(dial):
        if word in on_board:
            groups.on_board.append(word)
        elif len(word) in lengths:
            groups.left_out.append(word)
        else:
            groups.without_slot.append(word)
    return groups
