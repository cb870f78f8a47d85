"""The one measure of how hard a level is. docs/definitions.md explains it."""

from collections.abc import Callable

from levelgen.level import Level

# How much longer a word of each score takes to think of. Any other word counts as the hardest.
RARITY: dict[int | None, float] = {1: 1.0, 2: 1.5, 3: 2.0, 4: 3.0}
USUAL_DIAL = 7


def difficulty(level: Level, score_of: Callable[[str], int | None]) -> float:
    """The letters to be found, weighted by their word's rarity and by the size of the dial.

    A crossing counts half, since half the time the other word is solved first.
    """
    board = level.board
    letters = sum(
        RARITY.get(score_of(word), RARITY[4]) * (len(word) - crossings / 2)
        for word, crossings in zip(board.words, board.crossings(), strict=True)
    )
    return letters * len(level.dial) / USUAL_DIAL
