"""What a board and a level are."""

import hashlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import reduce
from operator import or_
from typing import Literal, NamedTuple

Cell = tuple[int, int]
Direction = Literal["across", "down"]


class Placement(NamedTuple):
    """A word and its first cell. The origin is bottom left, so a down word runs to y - 1."""

    word: str
    x: int
    y: int
    direction: Direction

    def cells(self) -> list[Cell]:
        word, x, y, direction = self
        if direction == "across":
            return [(x + step, y) for step in range(len(word))]
        return [(x, y - step) for step in range(len(word))]


@dataclass(frozen=True, slots=True)
class Board:
    width: int
    height: int
    placements: tuple[Placement, ...]

    @classmethod
    def around(cls, placements: Iterable[Placement]) -> "Board":
        """The board that is exactly these words' bounding box, with the words in reading order."""
        placed = sorted(placements, key=lambda p: (p.direction, -p.y, p.x, p.word))
        left = min(p.x for p in placed)
        top = max(p.y for p in placed)
        right = max(p.x + (len(p.word) - 1 if p.direction == "across" else 0) for p in placed)
        bottom = min(p.y - (len(p.word) - 1 if p.direction == "down" else 0) for p in placed)
        moved = tuple(Placement(p.word, p.x - left, p.y - bottom, p.direction) for p in placed)
        return cls(right - left + 1, top - bottom + 1, moved)

    @property
    def words(self) -> list[str]:
        return [placement.word for placement in self.placements]

    @property
    def area(self) -> int:
        return self.width * self.height

    @property
    def fill(self) -> float:
        """The share of the board's cells that hold a letter."""
        return reduce(or_, self.word_masks(), 0).bit_count() / self.area

    @property
    def is_strip(self) -> bool:
        """Twice as long as it is broad, so that it wastes a phone's screen."""
        return max(self.width, self.height) >= 2 * min(self.width, self.height)

    def turned(self) -> "Board":
        """The same crossword with its rows as columns."""
        return Board.around(
            Placement(p.word, -p.y, -p.x, "down" if p.direction == "across" else "across")
            for p in self.placements
        )

    def letters(self) -> dict[Cell, str]:
        return {c: letter for p in self.placements for c, letter in zip(p.cells(), p.word)}  # noqa: B905

    def crossings(self) -> list[int]:
        """For each word, how many of its cells belong to another word too."""
        masks, once, twice = self.word_masks(), 0, 0
        for mask in masks:
            twice |= once & mask
            once |= mask
        return [(mask & twice).bit_count() for mask in masks]

    def word_masks(self) -> list[int]:
        """Each word's cells as bits, to be compared with the others'. Far quicker than sets."""
        if not self.placements:
            return []
        words, xs, ys, _ = zip(*self.placements, strict=True)
        left, top = min(xs), max(ys)
        row = max(xs) - left + max(map(len, words))
        column = (1 << row) - 1  # dividing by this spreads a word's bits a row apart
        return [
            ((1 << len(word)) - 1 if way == "across" else ((1 << row * len(word)) - 1) // column)
            << (top - y) * row + x - left
            for word, x, y, way in self.placements
        ]

    def rows(self, empty: str = ".") -> list[str]:
        """The board as text, top row first."""
        letters = self.letters()
        return [
            "".join(letters.get((x, y), empty) for x in range(self.width))
            for y in reversed(range(self.height))
        ]


@dataclass(frozen=True, slots=True)
class Level:
    dial: str
    board: Board


def fingerprint(level: Level) -> str:
    """A short text that changes whenever the level does."""
    parts = [level.dial, *sorted(map(list, level.board.placements))]
    return hashlib.blake2b(ascii(parts).encode(), digest_size=5).hexdigest()


def board_id(board: Board) -> str:
    """The name by which the games' events and players' results know a board."""
    return hashlib.sha256("/".join(board.rows()).encode()).hexdigest()[:12]


def dial_key(dial: str) -> str:
    """Anagrams are one dial to a player."""
    return "".join(sorted(dial))


def can_spell(word: str, dial: str) -> bool:
    left = dial
    for letter in word:
        left = left.replace(letter, "", 1)
    return len(left) == len(dial) - len(word)
