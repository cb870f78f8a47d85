"""Lays words out around some that must stay where they are.

The compiled search starts from an empty board, so this is a small beam search of its own.
"""

from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from levelgen.model.level import Board, Cell, Placement
from levelgen.model.limits import BoardLimit
from levelgen.model.validity import board_faults

WIDTH = 40  # boards kept at each step: about a tenth of a second for a full board
WORDS_TRIED = 2  # at each step, the longest words that fit somewhere
CROSSING = 5  # cells of area that one more crossing is worth
APART = 25  # the cost of each part of the board that is not yet joined to the rest
ADRIFT = 5  # the cost of each cell between the words and the left or top edge of their frame


class _Partial(NamedTuple):
    """A board on its way. `left` has the words to come, and `parts` its unjoined pieces."""

    cost: int
    placements: tuple[Placement, ...]
    left: tuple[str, ...]
    parts: tuple[frozenset[Cell], ...]


def boards_around(
    locked: Sequence[Placement],
    words: Sequence[str],
    limit: BoardLimit,
    frame: Board | None = None,
    width: int = WIDTH,
) -> list[Board]:
    """Finds valid boards of the locked words and all of `words`, tightest first, if any.

    `frame` is the board that the locked words lie on. The search then stays within its left and
    top edges and tries to reach both, so that the locked words keep their rows and columns.
    """
    start = _Partial(0, (), tuple(sorted(words, key=lambda word: (-len(word), word))), ())
    for placement in locked:
        start = _with(start, placement, 0)
    beam = [start]
    for _ in words:
        options = sorted(
            (cost, at, spot)
            for at, partial in enumerate(beam)
            for cost, spot in _options(partial, limit, frame)
        )
        kept: dict[frozenset[Placement], _Partial] = {}
        for cost, at, spot in options:
            if (key := frozenset((*beam[at].placements, spot))) not in kept:
                kept[key] = _with(beam[at], spot, cost)
                if len(kept) == width:
                    break
        beam = list(kept.values())
    boards = (Board.around(partial.placements) for partial in beam)
    return [board for board in boards if not board_faults(board, limit)]


def keeps_places(old: Board, new: Board, words: Collection[str]) -> bool:
    """Says whether these words have the same cells on both boards, counted from the top left."""

    def places(board: Board) -> set[Placement]:
        return {p._replace(y=board.height - p.y) for p in board.placements if p.word in words}

    return places(old) == places(new)


def _with(partial: _Partial, spot: Placement, cost: int) -> _Partial:
    cells = frozenset(spot.cells())
    joined = cells.union(*(part for part in partial.parts if part & cells))
    parts = (*(part for part in partial.parts if not part & cells), joined)
    left = tuple(word for word in partial.left if word != spot.word)
    return _Partial(cost, (*partial.placements, spot), left, parts)


def _options(
    partial: _Partial, limit: BoardLimit, frame: Board | None
) -> Iterator[tuple[int, Placement]]:
    letters: dict[Cell, str] = {}
    taken: set[tuple[Cell, str]] = set()
    for placement in partial.placements:
        for cell, letter in zip(placement.cells(), placement.word, strict=True):
            letters[cell] = letter
            taken.add((cell, placement.direction))
    xs, ys = zip(*letters, strict=True)
    left, right, bottom, top = min(xs), max(xs), min(ys), max(ys)
    crossings, tried = len(taken) - len(letters), 0
    for word in partial.left:
        is_placed = False
        for spot in _spots(word, letters, taken):
            cells = spot.cells()
            (x, y), (end_x, end_y) = cells[0], cells[-1]
            new_left, new_top = min(left, x), max(top, y)
            gaps = [new_left, frame.height - 1 - new_top] if frame else [0, 0]
            width = max(right, end_x) - new_left + 1 + gaps[0]
            height = new_top - min(bottom, end_y) + 1 + gaps[1]
            if min(gaps) >= 0 and limit.holds(width, height):
                crossed = crossings + sum(cell in letters for cell in cells)
                apart = sum(part.isdisjoint(cells) for part in partial.parts)
                # A long word left for later is the hardest to place.
                waiting = sum(map(len, partial.left)) - len(word)
                is_placed = True
                cost = width * height - CROSSING * crossed + APART * apart + 2 * waiting
                yield cost + ADRIFT * sum(gaps), spot
        if is_placed:
            tried += 1
        if tried == WORDS_TRIED:
            return


def _spots(word: str, letters: dict[Cell, str], taken: set[tuple[Cell, str]]) -> set[Placement]:
    """Finds the places where the word crosses another and touches nothing else."""
    spots = set()
    for (x, y), letter in letters.items():
        is_down = ((x, y), "across") in taken
        if letter not in word or (is_down and ((x, y), "down") in taken):
            continue
        dx, dy = (0, -1) if is_down else (1, 0)
        for step in (step for step, own in enumerate(word) if own == letter):
            spot = Placement(word, x - dx * step, y - dy * step, "down" if is_down else "across")
            if _fits(spot, letters, taken):
                spots.add(spot)
    return spots


def _fits(spot: Placement, letters: dict[Cell, str], taken: set[tuple[Cell, str]]) -> bool:
    """Says whether the word agrees with the letters that it crosses, and touches no others."""
    dx, dy = (0, -1) if spot.direction == "down" else (1, 0)
    before = spot.x - dx, spot.y - dy
    after = spot.x + dx * len(spot.word), spot.y + dy * len(spot.word)
    if before in letters or after in letters:
        return False
    for (x, y), letter in zip(spot.cells(), spot.word, strict=True):
        if (x, y) in letters:
            if letters[x, y] != letter or ((x, y), spot.direction) in taken:
                return False
        elif (x + dy, y + dx) in letters or (x - dy, y - dx) in letters:
            return False
    return True
