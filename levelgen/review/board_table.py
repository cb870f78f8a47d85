"""All the boards of a pack as arrays, so that ten thousand are judged in one pass.

The table says only which boards are plainly sound. `model.validity` explains any other.
"""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from levelgen.model.level import Board
from levelgen.model.limits import LONGEST_SIDE, BoardLimit

Array = NDArray[Any]


class BoardTable:
    """`lengths` and `owners` have an entry for each word of each board, in order."""

    def __init__(self, boards: Sequence[Board]) -> None:
        self._boards = boards
        placements = list(chain.from_iterable(board.placements for board in boards))
        words, xs, ys, directions = zip(*placements, strict=True) if placements else [()] * 4
        self._text = "".join(words)
        self.lengths = np.fromiter(map(len, words), np.int64)
        self.owners = np.repeat(np.arange(len(boards)), [len(b.placements) for b in boards])
        self._widths = np.array([board.width for board in boards], np.int64)
        self._heights = np.array([board.height for board in boards], np.int64)
        self._is_across = np.array([way == "across" for way in directions], np.bool_)
        self._xs, self._ys = np.array(xs, np.int64), np.array(ys, np.int64)
        self._rights = self._xs + np.where(self._is_across, self.lengths - 1, 0)
        self._bottoms = self._ys - np.where(self._is_across, 0, self.lengths - 1)

    def crossings(self) -> Array:
        """For each word, how many of its cells belong to another word too."""
        words, cells = self._cells
        shared = np.bincount(cells)[cells] > 1
        counts: Array = np.bincount(words[shared], minlength=len(self.lengths))
        for board in np.flatnonzero(~self._fills_its_box).tolist():
            counts[self.owners == board] = self._boards[board].crossings()
        return counts

    def plainly_sound(self, limit: BoardLimit) -> Array:
        """For each board, whether it is a valid crossword within the limit."""
        (words, cells), (starts, strides, room) = self._cells, self._layout
        is_placed = self._fills_its_box[self.owners]
        letters = np.frombuffer(self._text.encode("utf-32-le", "surrogatepass"), np.uint32)
        letters = letters[np.repeat(is_placed, self.lengths)]
        grid = np.zeros(room, np.uint32)
        grid[cells] = letters + 1
        faulty = self._boards_of(words[grid[cells] != letters + 1]) > 0

        # Each word has an empty cell at both ends.
        placed = np.flatnonzero(is_placed)
        steps = np.where(self._is_across, 1, -strides[self.owners])[placed]
        before, after = starts[placed] - steps, starts[placed] + steps * self.lengths[placed]
        faulty |= self._boards_of(placed[(grid[before] > 0) | (grid[after] > 0)]) > 0
        faulty |= self._boards_of(np.flatnonzero(self.lengths < 2)) > 0

        # Two letters stand side by side only within one word, and a cell has one word each way.
        is_across = self._is_across[words]
        across, down = (np.bincount(cells[way], minlength=room) for way in (is_across, ~is_across))
        row = strides[self.owners[words]]
        touches = (across[cells] == 0) & ((grid[cells + 1] > 0) | (grid[cells - 1] > 0))
        touches |= (down[cells] == 0) & ((grid[cells + row] > 0) | (grid[cells - row] > 0))
        faulty |= self._boards_of(words[touches | (across[cells] > 1) | (down[cells] > 1)]) > 0

        fits = (self._widths <= limit.width) & (self._heights <= limit.height)
        is_distinct = [len({*board.words}) == len(board.placements) for board in self._boards]
        sound: Array = self._fills_its_box & fits & ~faulty & (self._pieces() == 1)
        return sound & np.array(is_distinct, np.bool_)

    @cached_property
    def _fills_its_box(self) -> Array:
        """For each board, whether its stated size is just the box around its words."""
        far = 4 * LONGEST_SIDE
        edges = np.full((4, len(self._boards)), -far, np.int64)
        for edge, values in zip(
            edges, (-self._xs, self._rights, -self._bottoms, self._ys), strict=True
        ):
            np.maximum.at(edge, self.owners, values)
        left, right, bottom, top = edges
        is_small = np.maximum(self._widths, self._heights) <= LONGEST_SIDE
        is_tight = (right == self._widths - 1) & (top == self._heights - 1)
        found: Array = is_small & is_tight & (left == 0) & (bottom == 0)
        return found

    @cached_property
    def _layout(self) -> tuple[Array, Array, int]:
        """Each word's first cell, each board's row length, and the cells of all the boards.

        The boards lie one after another in one array, each within an empty border.
        """
        strides = self._widths + 2
        sizes = np.where(self._fills_its_box, strides * (self._heights + 2), 0)
        corners = (np.cumsum(sizes) - sizes)[self.owners]
        starts = corners + (self._ys + 1) * strides[self.owners] + self._xs + 1
        return starts, strides, int(sizes.sum())

    @cached_property
    def _cells(self) -> tuple[Array, Array]:
        """For each letter of the boards that fill their boxes, its word and its cell."""
        starts, strides, _ = self._layout
        lengths = np.where(self._fills_its_box[self.owners], self.lengths, 0)
        words = np.repeat(np.arange(len(lengths)), lengths)
        places = np.arange(len(words)) - (np.cumsum(lengths) - lengths)[words]
        steps = np.where(self._is_across, 1, -strides[self.owners])
        return words, starts[words] + places * steps[words]

    def _pieces(self) -> Array:
        """For each board, how many groups of words there are that do not cross each other."""
        words, cells = self._cells
        last_word = np.zeros(self._layout[2], np.int64)
        last_word[cells] = words
        crosses = last_word[cells] != words
        one, other = words[crosses], last_word[cells[crosses]]
        groups = np.arange(len(self.lengths))
        while (differ := groups[one] != groups[other]).any():
            least = np.minimum(groups[one[differ]], groups[other[differ]])
            np.minimum.at(groups, one[differ], least)
            np.minimum.at(groups, other[differ], least)
        return self._boards_of(np.flatnonzero(groups == np.arange(len(groups))))

    def _boards_of(self, words: Array) -> Array:
        """For each board, how many of these words it has."""
        return np.bincount(self.owners[words], minlength=len(self._boards))
