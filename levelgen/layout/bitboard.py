"""The compiled steps on one board that the beam search is made of.

Axis 0 is across and axis 1 is down; x grows to the right and y downward. A board is a run of grids
in a flat array: its filled cells, and then the cells of each letter. A set of words is a mask over
the pool. A debt is a cell that touches a parallel word, so the next word must run down through it.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.layout.grid import (
    GRID_SIDE,
    Grid,
    count_cells,
    down,
    left,
    load,
    rectangle,
    right,
    up,
    used_rows,
)
from levelgen.support.jit import index, inlined, lowest_bit

Array = NDArray[Any]

ORIGIN = 15  # the first word's x and y. Any board's are then between 0 and 31.
ALL = (1 << GRID_SIDE) - 1  # every row, or every column


@inlined
def pack_move(word: int, axis: int, x: int, y: int) -> int:
    return word << 11 | axis << 10 | y << 5 | x


@inlined
def unpack_move(move: int) -> tuple[int, int, int, int]:
    return move >> 11, move >> 10 & 1, move & 31, move >> 5 & 31


@inlined
def move_hash(move: int) -> Any:
    mixed = np.uint64(move + 1) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed ^ mixed >> np.uint64(32))


@inlined
def band(start: int, length: int) -> int:
    """Returns the mask of so many columns or rows, wrapped round the grid."""
    bits = (1 << length) - 1 << (start & 15)
    return (bits | bits >> GRID_SIDE) & ALL


@inlined
def start_band(end: int, size: int, most: int, length: int) -> int:
    """Masks where a word can start, if a side of `size` cells up to `end` may grow to `most`."""
    return band(end - most + 1, max(2 * most - size - length + 1, 0) * (length <= most))


@inlined
def extent(axis: int, length: int) -> tuple[int, int]:
    """Returns a word's width and height."""
    return 1 + (length - 1) * (1 - axis), 1 + (length - 1) * axis


@inlined
def crosses(spot: int, columns: int, rows: int) -> bool:
    """Says whether the word at `spot`, which is `rows << 16 | columns`, enters this rectangle."""
    return (spot & columns != 0) & (spot >> GRID_SIDE & rows != 0)


@inlined
def usable_across(filled: Grid) -> Grid:
    """Finds the cells that an across word could cross, or fill without touching another word."""
    return ~((up(filled) | down(filled)) & ~filled | filled & (left(filled) | right(filled)))


@inlined
def usable_down(filled: Grid, debt: Grid) -> Grid:
    settled = filled & ~debt
    return ~((left(filled) | right(filled)) & ~filled | settled & (up(settled) | down(settled)))


@inlined
def inner_corners(filled: Grid) -> Grid:
    """Finds the empty cells inside a crossing. Two words through one make a solid 2 x 2 block."""
    over, under = filled & up(filled), filled & down(filled)
    corners = up(filled) & (left(over) | right(over)) | down(filled) & (left(under) | right(under))
    return corners & ~(filled | up(over) | down(under))


@inlined
def spoiled_cells(filled: Grid, box: Grid) -> tuple[int, int]:
    """Counts the empty cells at a word's end or in a corner, and then all those beside a letter."""
    west, east, north, south = left(filled), right(filled), up(filled), down(filled)
    ends = left(filled & west) | right(filled & east) | up(filled & north) | down(filled & south)
    beside, over, empty = west | east, north | south, box & ~filled
    return count_cells((ends | beside & over) & empty), count_cells((beside | over) & empty)


@inlined
def can_pay_debt(
    words: int,
    letter: int,
    debt: Grid,
    filled: Grid,
    grids: Array,
    first_letter: int,
    letters: Array,
    lengths: Array,
) -> bool:
    """Says whether one of `words` could run down through the debt's cell, which holds `letter`."""
    empty, usable = ~filled, usable_down(filled, debt)
    while words:
        word = index(lowest_bit(words))
        words &= words - 1
        short_of_it, through_it = empty, rectangle(0, 0)
        for step in range(lengths[word] - 1, -1, -1):
            own = letters[word, index(step)]
            fits = (empty | load(grids, first_letter + own)) & usable
            short_of_it = up(short_of_it)
            matches = debt & rectangle(ALL * (own == letter), ALL)
            through_it = up(through_it) & fits | short_of_it & matches
            short_of_it &= fits
        if used_rows(through_it & down(empty)):
            return True
    return False
