"""The baseline: place words greedily, start again, and keep the board with the best fill.

It gets the search's advantages: numba, bit masks, and no allocation in the loop.
"""

from typing import Any, NamedTuple

import numpy as np

from levelgen.layout.beam import decode, encode
from levelgen.layout.bitboard import Array, pack_move, unpack_move
from levelgen.layout.request import Request
from levelgen.model.level import Board
from levelgen.support.jit import compiled, count_bits, index, inlined, lowest_bit

SIDE = 12
ORIGIN, LINES = SIDE + 1, 2 * SIDE + 4  # there is room for a whole side all round the first word
NOWHERE = 1 << 30


class Habits(NamedTuple):
    """What a placement costs, the masks of the noise added, and whether hopeless boards stop."""

    area: int
    perimeter: int
    crossing: int
    place_noise: int
    order_noise: int
    gives_up: bool


# As generators usually do it: most crossings, then the smallest box, then chance.
PLAIN = Habits(64, 0, 64 * 256, 63, 63, gives_up=False)
# The best that we could make of it: weights tuned for fill, and a bound from the best board.
TUNED = Habits(4, 16, 8, 63, 63, gives_up=True)


def greedy_restarts(request: Request, restarts: int, habits: Habits) -> Board | None:
    moves = _restart(*encode(request.pool), *request.sides, restarts, habits)
    return decode(request, moves) if moves[0] else None


@inlined
def neighbours(mask: int) -> int:
    return mask << 1 | mask >> 1


@inlined
def _random(state: Array) -> Any:
    state[0] = state[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
    return np.int64(state[0] >> np.uint64(40))


@inlined
def _best_move(
    word: int,
    letters: Array,
    length: int,
    lines: Array,
    grid: Array,
    box: Array,
    limits: tuple[int, int, int],
    state: Array,
    habits: Habits,
) -> int:
    long, short, largest = limits
    best, lowest = 0, NOWHERE
    for axis in range(2):
        low, high, first = box[axis, 0], box[axis, 1], box[1 - axis, 0]
        breadth = box[1 - axis, 1] - first + 1
        longest = min(long if breadth <= short else short, largest // breadth)
        for line in range(first, first + breadth):
            filled = lines[axis, index(line)]
            beside = lines[axis, index(line - 1)] | lines[axis, index(line + 1)]
            blocked = beside & ~filled | filled & neighbours(filled)
            anchors, starts = filled & ~blocked, 0
            while anchors:
                anchor = lowest_bit(anchors)
                anchors &= anchors - 1
                for step in range(length):
                    is_same = (
                        letters[index(word), index(step)] == grid[axis, index(line), index(anchor)]
                    )
                    starts |= is_same << anchor >> step
            while starts:
                start = lowest_bit(starts)
                starts &= starts - 1
                slot = (1 << length) - 1 << start
                span = max(high, start + length - 1) - min(low, start) + 1
                if slot & blocked or neighbours(slot) & ~slot & filled or span > longest:
                    continue
                crossed = slot & filled
                cost = habits.area * span * breadth + habits.perimeter * (span + breadth)
                cost += (_random(state) & habits.place_noise) - habits.crossing * count_bits(
                    crossed
                )
                while crossed and cost < lowest:
                    at = lowest_bit(crossed)
                    crossed &= crossed - 1
                    if (
                        grid[axis, index(line), index(at)]
                        != letters[index(word), index(at - start)]
                    ):
                        cost = NOWHERE
                if cost < lowest:
                    x, y = (line, start) if axis else (start, line)
                    best, lowest = pack_move(word, axis, x, y), cost
    return best


@inlined
def _place(move: int, letters: Array, length: int, lines: Array, grid: Array, box: Array) -> int:
    """Returns how many cells it filled."""
    word, axis, x, y = unpack_move(move)
    line, start = (x, y) if axis else (y, x)
    slot = (1 << length) - 1 << start
    new_cells = count_bits(slot & ~lines[axis, index(line)])
    lines[axis, index(line)] |= slot
    for at in range(start, start + length):
        lines[1 - axis, index(at)] |= 1 << line
        letter = letters[index(word), index(at - start)]
        grid[axis, index(line), index(at)] = grid[1 - axis, index(at), index(line)] = letter
    box[axis, 0], box[axis, 1] = min(box[axis, 0], start), max(box[axis, 1], start + length - 1)
    return new_cells


@compiled
def _restart(
    letters: Array, lengths: Array, long: int, short: int, restarts: int, habits: Habits
) -> Array:
    count = len(lengths)
    lines, grid = np.zeros((2, LINES), np.int64), np.zeros((2, LINES, LINES), np.uint8)
    box, state = np.zeros((2, 2), np.int64), np.ones(1, np.uint64)
    queue, moves, best = (
        np.zeros(2 * count, np.int64),
        np.zeros(count, np.int64),
        np.zeros(count, np.int64),
    )
    most_cells = lengths.sum() - (count - 1)
    best_cells, best_area = 1, SIDE * SIDE
    for _ in range(restarts):
        for line in range(LINES):
            lines[0, line] = lines[1, line] = 0
        box[0, 0] = box[0, 1] = box[1, 0] = box[1, 1] = ORIGIN
        for word in range(count):  # longest first, roughly
            key, at = (lengths[word] * 16 + (_random(state) & habits.order_noise)) << 8 | word, word
            while at and queue[at - 1] < key:
                queue[at], at = queue[at - 1], at - 1
            queue[at] = key
        limits = (long, short, most_cells * best_area // best_cells if habits.gives_up else NOWHERE)
        placed, cells, head, tail = 0, 0, 0, count
        while head < tail:
            word, head = queue[head] & 255, head + 1
            move = pack_move(word, 0, ORIGIN, ORIGIN)
            if placed:
                move = _best_move(
                    word, letters, lengths[word], lines, grid, box, limits, state, habits
                )
            if move:
                cells += _place(move, letters, lengths[word], lines, grid, box)
                moves[placed], placed = move, placed + 1
            elif head <= count:  # a second chance, after the others
                queue[tail], tail = word, tail + 1
            else:
                break
        area = (box[0, 1] - box[0, 0] + 1) * (box[1, 1] - box[1, 0] + 1)
        if placed == count and cells * best_area > best_cells * area:
            best_cells, best_area = cells, area
            for at in range(count):
                best[at] = moves[at]
    return best
