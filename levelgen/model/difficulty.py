"""The one measure of how hard a level is. docs/reference/definitions.md explains it."""

from collections.abc import Callable

from levelgen.model.level import Level

# How much longer a word of each score takes to think of. Any other word counts as the hardest.
# In halves, so that the planner can aim at a difficulty with integers.
RARITY_HALVES = (6, 2, 3, 4, 6)
USUAL_DIAL = 7  # letters: a dial of this size leaves the sum as it is


def difficulty(level: Level, score_of: Callable[[str], int | None]) -> float:
    """The letters to be found, weighted by their word's rarity and by the size of the dial.

    A crossing counts half, since half the time the other word is solved first.
    """
    board = level.board
    letters = sum(
        RARITY_HALVES[max(score_of(word) or 0, 0)] / 2 * (len(word) - crossings / 2)
        for word, crossings in zip(board.words, board.crossings(), strict=True)
    )
    return letters * len(level.dial) / USUAL_DIAL


def expected_quarters(score: int, length: int) -> int:
    """A word's part of the sum above before it has a board, in quarters. Most words cross two."""
    return RARITY_HALVES[score] * 2 * (length - 1)


def percent_of_aim(quarters: int, dial_length: int, aim: int) -> int:
    """The difficulty that words of so many quarters will have, in percent of `aim`."""
    return quarters * dial_length * 25 // USUAL_DIAL // aim
