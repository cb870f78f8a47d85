"""What a board and a level are, and when they are valid. Shares no code with the solvers."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from typing import Literal, NamedTuple

from levelgen.errors import LevelgenError

MAX_WIDTH, MAX_HEIGHT = 12, 10
MIN_WORD_LENGTH, MAX_WORD_LENGTH = 3, 12
MAX_LEVELS = 200_000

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
        return len(self.letters()) / self.area

    @property
    def is_strip(self) -> bool:
        """Twice as long as it is broad, so that it wastes a phone's screen."""
        return max(self.width, self.height) >= 2 * min(self.width, self.height)

    def letters(self) -> dict[Cell, str]:
        return {c: letter for p in self.placements for c, letter in zip(p.cells(), p.word)}  # noqa: B905

    def crossings(self) -> list[int]:
        """For each word, how many of its cells belong to another word too."""
        cells = [placement.cells() for placement in self.placements]
        users = Counter(cell for word in cells for cell in word)
        return [sum(users[cell] > 1 for cell in word) for word in cells]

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


def dial_key(dial: str) -> str:
    """Anagrams are one dial to a player."""
    return "".join(sorted(dial))


def can_spell(word: str, dial: str) -> bool:
    return all(word.count(letter) <= dial.count(letter) for letter in word)


def refuse_wrong_length(word: str, as_typed: str) -> None:
    if not MIN_WORD_LENGTH <= len(word) <= MAX_WORD_LENGTH:
        raise LevelgenError(
            f"{as_typed[:40]!r}: has {len(word)} letters, "
            f"and a word needs {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH}."
        )


def runs(letters: dict[Cell, str]) -> list[Placement]:
    """Every line of two or more letters, as a player sees it."""
    steps: tuple[tuple[Direction, int, int], ...] = (("across", 1, 0), ("down", 0, -1))
    found = []
    for direction, dx, dy in steps:
        for x, y in letters:
            if (x + dx, y + dy) in letters and (x - dx, y - dy) not in letters:
                word, cell = "", (x, y)
                while cell in letters:
                    word += letters[cell]
                    cell = (cell[0] + dx, cell[1] + dy)
                found.append(Placement(word, x, y, direction))
    return found


def board_faults(board: Board) -> list[str]:
    """One sentence for each way in which the board is not a valid crossword."""
    letters = board.letters()
    if not letters:
        return ["the board has no words"]
    faults = [*_size_faults(board, letters), *_run_faults(board, letters)]
    if apart := _cut_off(letters):
        lost = [p.word for p in board.placements if (p.x, p.y) in apart]
        faults.append(f"the board is not connected: {', '.join(lost)} cannot be reached")
    counts = Counter(board.words)
    return faults + [f"{word} is on the board twice" for word, n in counts.items() if n > 1]


def level_faults(level: Level, filtered: Container[str] = ()) -> list[str]:
    """As `board_faults`, and the ways in which the dial and the words do not go together."""
    words, dial = level.board.words, level.dial
    faults = board_faults(level.board)
    if len(words) == 1:
        faults.append("the board has only one word")
    faults += [
        f"{w} cannot be spelled from the dial {dial}" for w in words if not can_spell(w, dial)
    ]
    if not any(len(word) == len(dial) for word in words):
        faults.append(f"no word uses the whole dial {dial}")
    return faults + [f"{word} is a filtered word" for word in words if word in filtered]


def _size_faults(board: Board, letters: dict[Cell, str]) -> Iterator[str]:
    xs, ys = zip(*letters, strict=True)
    stated = f"{board.width} x {board.height}"
    if (min(xs), min(ys), max(xs) + 1, max(ys) + 1) != (0, 0, board.width, board.height):
        yield (
            f"the stated size {stated} is not the bounding box: the words take "
            f"{max(xs) - min(xs) + 1} x {max(ys) - min(ys) + 1} from ({min(xs)}, {min(ys)})"
        )
    if board.width > MAX_WIDTH or board.height > MAX_HEIGHT:
        yield f"the size {stated} is larger than {MAX_WIDTH} x {MAX_HEIGHT}"


def _run_faults(board: Board, letters: dict[Cell, str]) -> Iterator[str]:
    seen = runs(letters)
    if set(seen) == set(board.placements):
        return
    explained = set(board.placements)
    for word in board.placements:
        if word in seen:
            continue
        cells = word.cells()
        run = next(
            (r for r in seen if r.direction == word.direction and cells[0] in r.cells()), None
        )
        clashes = [c for c, letter in zip(cells, word.word, strict=True) if letters[c] != letter]
        if clashes:
            yield f"{word.word} and another word put two letters in the cell {clashes[0]}"
        elif run is None:
            yield f"{word.word} is too short to be a word"
        elif run in board.placements:
            yield f"{word.word} lies inside {run.word}"
        else:
            yield f"{word.word} touches another word's letter at its end and reads {run.word}"
        if run is not None:
            explained.add(run)
    if stray := [run.word for run in seen if run not in explained]:
        yield f"words lie side by side and form the unlisted {', '.join(stray)}"


def _cut_off(letters: dict[Cell, str]) -> set[Cell]:
    unseen = set(letters)
    stack = [next(iter(letters))]
    unseen.remove(stack[0])
    while stack:
        x, y = stack.pop()
        for cell in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if cell in unseen:
                unseen.remove(cell)
                stack.append(cell)
    return unseen
