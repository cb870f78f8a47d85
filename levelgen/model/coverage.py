"""Which of the words that a player will try are on a level's board."""

from collections.abc import Callable, Iterable

from levelgen.model.level import Level
from levelgen.model.lexicon import EASIEST, HARD

ScoreOf = Callable[[str], int | None]


def tried_words(level: Level, spelled: Iterable[str], score_of: ScoreOf) -> list[str]:
    """Of the words that the dial spells, the easy ones with a length that the board shows."""
    lengths = set(map(len, level.board.words))
    return [w for w in spelled if len(w) in lengths and EASIEST <= (score_of(w) or 0) < HARD]


def coverage(level: Level, spelled: Iterable[str], score_of: ScoreOf) -> float:
    """The share of the tried words that are on the board."""
    tried = tried_words(level, spelled, score_of)
    return len(set(tried).intersection(level.board.words)) / len(tried) if tried else 1
