"""The ways to take one word off a board, or put one on, while every other word keeps its cells."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from levelgen.model.level import Board, Cell, Direction, Placement
from levelgen.model.limits import BoardLimit
from levelgen.model.validity import board_faults

_DIRECTIONS: tuple[Direction, ...] = ("across", "down")


class Patch(NamedTuple):
    """`shifts` says that the board's corner moved, so the kept words have new coordinates."""

    board: Board
    added: Placement | None
    shifts: bool


def patches(
    board: Board, leaving: Placement | None, words: Sequence[str], limit: BoardLimit
) -> Iterator[Patch]:
    """Every valid board without `leaving`, and with one of `words` or none in its place."""
    kept = list(board.placements)
    if leaving:
        kept.remove(leaving)
    if not kept:
        return
    letters = Board(board.width, board.height, tuple(kept)).letters()
    options: list[Placement | None] = [None]
    for word in words:
        spots = {
            Placement(word, x - step * (d == "across"), y + step * (d == "down"), d)
            for (x, y), letter in letters.items()
            for step in range(len(word))
            if word[step] == letter
            for d in _DIRECTIONS
        }
        options += sorted(spot for spot in spots if _fits(spot, letters))
    for added in options:
        placements = [*kept, added] if added else kept
        patched = Board.around(placements)
        if limit.holds(patched.width, patched.height) and not board_faults(patched, limit):
            yield Patch(patched, added, shifts=kept[0] not in patched.placements)


def _fits(spot: Placement, letters: dict[Cell, str]) -> bool:
    """Rules out most places at a glance: a clash, a letter at either end, or a new one beside."""
    word, x, y, direction = spot
    dx, dy = (1, 0) if direction == "across" else (0, -1)
    if (x - dx, y - dy) in letters or (x + dx * len(word), y + dy * len(word)) in letters:
        return False
    for letter in word:
        if (there := letters.get((x, y))) is None:
            if (x + dy, y + dx) in letters or (x - dy, y - dx) in letters:
                return False
        elif there != letter:
            return False
        x, y = x + dx, y + dy
    return True
