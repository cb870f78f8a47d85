"""A board as bit masks, and the compiled steps on it that the beam search is made of.

Axis 0 is across and axis 1 is down. A word lies on a `line`, and begins at `start` along it.
Board number `b` is row `b` of three arrays:

- `shapes`: a mask of the filled cells for each line of each axis, then the bounding box
- `cells`: `word << 8 | letter` for each filled cell
- `facts`: the columns named below

A set of words is a mask over the pool.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.model.limits import LONGEST_SIDE
from levelgen.support.jit import count_bits, index, inlined, lowest_bit

Array = NDArray[Any]

SIDE = LONGEST_SIDE
LINES = 2 * SIDE + 4  # there is room for a whole side all round the first word's start
BOX = 2 * LINES  # the lowest and highest position on axis 0, then on axis 1
SHAPE_SIZE = BOX + 4
CELLS_SIZE = 256

# OPEN words may still be placed. LOOSE words cross exactly one other. A DEBT is a cell, as
# `column << 5 | row`, that touches a parallel word: the next word must run down through both.
VALUE, PLACED, OPEN, LOOSE, DEBT, HASH, FACTS_SIZE = range(7)


@inlined
def cell_index(axis: int, line: int, position: int) -> Any:
    """Cells wrap round a 16 x 16 square, which is larger than any board."""
    return index((line & 15) << (4 - 4 * axis) | (position & 15) << (4 * axis))


@inlined
def pack_move(word: int, axis: int, line: int, start: int) -> int:
    return word << 11 | axis << 10 | line << 5 | start


@inlined
def move_hash(move: int) -> Any:
    mixed = np.uint64(move + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed ^ mixed >> np.uint64(32))


@inlined
def neighbours(mask: int) -> int:
    return mask << 1 | mask >> 1


@inlined
def place(
    move: int, board: Any, shapes: Array, cells: Array, facts: Array, letters: Array, length: int
) -> None:
    word, axis, line, start = move >> 11, move >> 10 & 1, move >> 5 & 31, move & 31
    at, slot = axis * LINES + line, (1 << length) - 1 << start
    filled = shapes[board, index(at)]
    touching = slot & ~filled & (shapes[board, index(at - 1)] | shapes[board, index(at + 1)])
    facts[board, DEBT] = lowest_bit(touching) << 5 | line if touching else 0
    crossed = slot & filled
    loose = facts[board, LOOSE] | (count_bits(crossed) == 1) << word
    while crossed:
        loose &= ~(1 << (cells[board, cell_index(axis, line, lowest_bit(crossed))] >> 8))
        crossed &= crossed - 1
    if count_bits(facts[board, PLACED]) == 1:
        loose |= facts[board, PLACED]
    for step in range(length):
        letter = letters[index(word), index(step)]
        cells[board, cell_index(axis, line, start + step)] = word << 8 | letter
        shapes[board, index((1 - axis) * LINES + start + step)] |= 1 << line
    shapes[board, index(at)] = filled | slot
    low, high = index(BOX + 2 * axis), index(BOX + 2 * axis + 1)
    shapes[board, low] = min(shapes[board, low], start)
    shapes[board, high] = max(shapes[board, high], start + length - 1)
    facts[board, LOOSE] = loose
    facts[board, PLACED] |= 1 << word
    facts[board, HASH] ^= move_hash(move)


@inlined
def can_run_down(
    column: int,
    row: int,
    letter: int,
    words: int,
    side: int,
    board: Any,
    shapes: Array,
    cells: Array,
    with_letter: Array,
    no_longer_than: Array,
) -> bool:
    """Whether one of `words` could run down through this empty cell, if it held `letter`."""
    at = LINES + column
    filled = shapes[board, index(at)]
    beside = shapes[board, index(at - 1)] | shapes[board, index(at + 1)]
    walls = 1 << shapes[board, BOX + 3] - side | 1 << shapes[board, BOX + 2] + side
    blocked = beside & ~filled & ~(1 << row) | filled & neighbours(filled) | walls
    filled |= 1 << row | 1 << 30
    stop, start, can = row + lowest_bit(blocked >> row), row, False
    while not (can or blocked >> start & 1):
        fits = (
            0 if filled >> start - 1 & 1 else words & with_letter[index(row - start), index(letter)]
        )
        crossing = start + lowest_bit(filled >> start)
        while fits:
            if crossing > row and fits & no_longer_than[index(min(stop, crossing - 1) - start)]:
                can = True
            if can or crossing >= stop:
                break
            if crossing != row:
                other = cells[board, cell_index(1, column, crossing)] & 255
                fits &= with_letter[index(crossing - start), index(other)]
            crossing += 1 + lowest_bit(filled >> crossing + 1)
        start -= 1
    return can


@inlined
def box_cost(board: Any, shapes: Array, costs: Array) -> Any:
    width = shapes[board, BOX + 1] - shapes[board, BOX] + 1
    return costs[index(width), index(shapes[board, BOX + 3] - shapes[board, BOX + 2] + 1)]


@inlined
def spoiled_cells(board: Any, shapes: Array) -> tuple[int, int]:
    """Of the box's empty cells: those at a word's end or in a corner, and those beside a letter."""
    inside = (2 << shapes[board, BOX + 1]) - (1 << shapes[board, BOX])
    dead = cramped = 0
    for at in range(shapes[board, BOX + 2], shapes[board, BOX + 3] + 1):
        row = shapes[board, index(at)]
        up, down = shapes[board, index(at - 1)], shapes[board, index(at + 1)]
        ends = up & shapes[board, index(at - 2)] | down & shapes[board, index(at + 2)]
        ends |= neighbours(row & neighbours(row))
        dead += count_bits((ends | (up | down) & neighbours(row)) & inside & ~row)
        cramped += count_bits((up | down | neighbours(row)) & inside & ~row)
    return dead, cramped
