"""The limits of boards, words and packs. docs/reference/limits.md lists them for users."""

from typing import NamedTuple

from levelgen.support.errors import LevelgenError

MIN_WORD_LENGTH, MAX_WORD_LENGTH = 3, 12
LONGEST_SIDE = 14  # the search keeps a board and its border in a square of 16
MAX_LEVELS = 200_000
MAX_SEED = 2**53 - 1  # the manifest holds the seed, and JavaScript reads the manifest
MAX_JOBS = 256
MIN_EFFORT, MAX_EFFORT = 0.01, 100.0
GUESS_LENGTH = 5


class BoardLimit(NamedTuple):
    """The largest board that is allowed."""

    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.width} x {self.height}"

    def holds(self, width: int, height: int) -> bool:
        return width <= self.width and height <= self.height

    def within(self, other: "BoardLimit") -> "BoardLimit":
        return BoardLimit(min(self.width, other.width), min(self.height, other.height))

    def at_least(self, width: int, height: int) -> "BoardLimit":
        return BoardLimit(max(self.width, width), max(self.height, height))


DEFAULT_LIMIT = BoardLimit(12, 10)  # what existing libGDX games can show
LARGEST_LIMIT = BoardLimit(LONGEST_SIDE, LONGEST_SIDE)


def refuse_wrong_length(word: str, as_typed: str) -> None:
    if not MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
        raise LevelgenError(
            f"{as_typed[:40]!r}: has {len(word)} letters, "
            f"and a word needs {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH}."
        )
