"""The share of the words that players try that is on the board. See docs/reference/figures.md."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from levelgen.model.level import Level
from levelgen.model.lexicon import EASIEST, HARD


class Coverage(NamedTuple):
    """A level's everyday words: those of score 1 or 2 that are as long as one of its slots."""

    on_board: list[str]
    left_out: list[str]

    @property
    def share(self) -> float:
        """From 0 to 1. A level with no everyday words leaves none out."""
        tried = len(self.on_board) + len(self.left_out)
        return len(self.on_board) / tried if tried else 1.0


def is_everyday(score: int | None) -> bool:
    return score is not None and EASIEST <= score < HARD


def coverage(
    level: Level, spelled: Iterable[str], score_of: Callable[[str], int | None]
) -> Coverage:
    """`spelled` has the words that the dial spells, or at least the everyday ones."""
    words = set(level.board.words)
    lengths = set(map(len, words))
    tried = sorted({w for w in spelled if len(w) in lengths and is_everyday(score_of(w))})
    return Coverage([w for w in tried if w in words], [w for w in tried if w not in words])
