"""What the beam search values. Found by coordinate descent on late levels' words."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from levelgen.layout.bitboard import Array
from levelgen.model.limits import DEFAULT_LIMIT

TOO_LARGE = 1 << 28  # the cost of a size that is not allowed
LAST_AREA = 100  # the unit: a cell of the finished board's area


class Weights(NamedTuple):
    letter: int  # without it, short words go first and the long ones find no room
    crossing: int
    debt: int  # for the first word of a solid block
    first_area: int  # a cell of area at the first step: a young board may spread
    perimeter: int  # keeps young boards square
    overflow: int  # for each cell past the area that the letters are expected to need
    letters_per_100_cells: int  # that expectation
    strip: int  # for a side more than one and a half times the other
    dead_cell: int  # an empty cell that a word can hardly ever use
    cramped_cell: int  # an empty cell that only a crossing word can use
    usual_bonus: (
        int  # the most that crossings usually add: less prunes more, and may prune the best
    )


# With the words given, only the area is at stake.
FIXED_WORDS = Weights(400, -50, -50, 20, 170, 200, 84, 200, 60, 80, 0)
CHOSEN_WORDS = Weights(320, 100, 50, 20, 150, 100, 80, 300, 40, 90, 150)
# After a dead end any board will do, and crossings are what saves room.
CROWDED_WORDS = Weights(400, 300, 200, 20, 0, 0, 84, 0, 60, 80, 900)


@lru_cache(maxsize=1024)
def size_costs(sides: tuple[int, int], count: int, letters: int, weights: Weights) -> Array:
    """`[step, width, height]`: a box's cost on the way to `count` words of `letters` letters."""
    side = max(*sides, *DEFAULT_LIMIT)
    step, width, height = np.ogrid[:count, : side + 1, : side + 1]
    long, short = np.maximum(width, height), np.minimum(width, height)
    area, last = width * height, max(count - 1, 1)
    costs = (
        (weights.first_area + (LAST_AREA - weights.first_area) * step // last) * area
        + weights.perimeter * (width + height) * (last - step) // last
        + weights.overflow * np.maximum(area - letters * 100 // weights.letters_per_100_cells, 0)
        + weights.strip * np.maximum(2 * long - 3 * short, 0) * step // last
    )
    return np.where((long <= sides[0]) & (short <= sides[1]), costs, TOO_LARGE).astype(np.int64)
