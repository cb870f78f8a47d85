"""The compiled beam search. Integers only, so that every machine finds the same board.

Boards grow a word at a time from the first word, which never moves, and the best `width` boards
of each size are kept. One AND for each crossing letter finds every word of the pool that fits a
slot, however large the pool is. Only the candidates that survive are built.

`search` is one long function on purpose: its loops share a dozen values in registers.
"""

from typing import Any

import numpy as np

from levelgen.layout.bitboard import (
    BOX,
    CELLS_SIZE,
    DEBT,
    FACTS_SIZE,
    HASH,
    LINES,
    LOOSE,
    OPEN,
    PLACED,
    SHAPE_SIZE,
    VALUE,
    Array,
    box_cost,
    can_run_down,
    cell_index,
    move_hash,
    neighbours,
    pack_move,
    place,
    spoiled_cells,
)
from levelgen.layout.weights import TOO_LARGE, Weights
from levelgen.support.jit import compiled, count_bits, index, inlined, lowest_bit

# Candidates are ranked by counting: RANKS buckets, each 2**RANK_SHIFT of value wide.
RANKS, RANK_SHIFT = 2048, 3


@inlined
def _open_words(words: int, placed: int, required: int, count: int, limits: Array) -> int:
    """The words that may still be placed, or none if the board cannot be finished."""
    taken = placed | required
    for limit in range(len(limits)):
        if count_bits(taken & limits[limit, 0]) >= limits[limit, 1]:
            words &= ~limits[limit, 0]
    words = (required if count_bits(taken) >= count else words | required) & ~placed
    return words if count_bits(words | placed) >= count else 0


@inlined
def _copy_row(rows: Array, source: Any, target: Any, size: int) -> None:
    for column in range(size):
        rows[target, column] = rows[source, column]


@inlined
def _hopeful_words(words: int, gains: Array, needed: int) -> tuple[int, int]:
    """Those of the words that gain at least `needed`, and the best gain among them."""
    hopeful, best = 0, -TOO_LARGE
    while words:
        gain = gains[index(lowest_bit(words))]
        hopeful |= words & -words if gain >= needed else 0
        best = max(best, gain)
        words &= words - 1
    return hopeful, best


@compiled
def search(
    letters: Array,
    lengths: Array,
    with_letter: Array,
    no_longer_than: Array,
    gains: Array,
    loose_costs: Array,
    limits: Array,
    required: int,
    first: int,
    size_costs: Array,
    weights: Weights,
    width: int,
) -> Array:
    """The moves of the best board of `len(size_costs)` words, or of the largest one reached.

    `with_letter[i, c]` is the words whose letter i is c, and `size_costs[n, w, h]` is what a box
    of w x h costs when word n (from 0) is placed.
    """
    count, side = len(size_costs), size_costs.shape[1] - 1
    origin = side + 1  # the first word's row and column
    # Two generations of boards: the parents in one half, their children in the other.
    shapes = np.empty((2 * width, SHAPE_SIZE), np.int32)
    cells = np.empty((2 * width, CELLS_SIZE), np.int16)
    facts = np.empty((2 * width, FACTS_SIZE), np.int64)
    trail = np.empty((count, width), np.int64)  # parent << 20 | move
    room = 1024
    while room < 8 * width:
        room *= 2
    found = np.empty((room, 2), np.int64)  # the candidates: value << 12 | rank, and their trail
    seen = np.empty(room, np.int64)
    in_rank = np.empty(RANKS, np.int64)
    order = np.empty(room, np.int64)

    for slot in range(room):
        seen[slot] = 0
    for column in range(SHAPE_SIZE):
        shapes[0, column] = 0 if column < BOX else origin
    for column in range(FACTS_SIZE):
        facts[0, column] = 0
    trail[0, 0] = pack_move(first, 0, origin, origin)
    place(trail[0, 0], index(0), shapes, cells, facts, letters, lengths[first])
    facts[0, OPEN] = _open_words(no_longer_than[side], 1 << first, required, count, limits)
    depth, alive = 1, 1

    while depth < count:
        parents, children = (1 - depth % 2) * width, depth % 2 * width
        costs, is_last = size_costs[depth], depth == count - 1
        keep = 1 if is_last else width
        best_cost = box_cost(index(parents), shapes, costs)
        floor = facts[parents, VALUE] - best_cost - (RANKS // 2 << RANK_SHIFT)
        for rank in range(RANKS):
            in_rank[rank] = 0
        total, above, cut = 0, 0, 0  # `above` candidates have rank `cut` or better
        bar = -TOO_LARGE // 2  # the value that a candidate must reach

        for parent in range(alive):
            board = index(parents + parent)
            open_words, loose, debt = facts[board, OPEN], facts[board, LOOSE], facts[board, DEBT]
            dead, cramped = spoiled_cells(board, shapes)
            crowding = 0 if is_last else weights.dead_cell * dead + weights.cramped_cell * cramped
            # Only the words and sizes that could reach the bar with the usual bonus are looked at.
            spare = facts[board, VALUE] - crowding + weights.usual_bonus - bar
            needed = box_cost(board, shapes, costs) - spare
            hopeful, best_gain = _hopeful_words(open_words, gains, needed)
            if not hopeful:
                continue
            owed = (debt != 0) << (debt & 31)
            for axis in range(1 if debt else 0, 2):
                low = shapes[board, index(BOX + 2 * axis)]
                high = shapes[board, index(BOX + 1 + 2 * axis)]
                first_line = shapes[board, index(BOX + 2 - 2 * axis)]
                breadth = shapes[board, index(BOX + 3 - 2 * axis)] - first_line + 1
                span = high - low + 1
                while span < side and costs[index(breadth), index(span + 1)] <= spare + best_gain:
                    span += 1
                walls = 1 << high - span | 1 << low + span
                lines = (
                    range(debt >> 5, (debt >> 5) + 1)
                    if debt
                    else range(first_line, first_line + breadth)
                )
                for line in lines:
                    at = axis * LINES + line
                    filled = shapes[board, index(at)]
                    before, after = shapes[board, index(at - 1)], shapes[board, index(at + 1)]
                    settled = filled & ~owed
                    blocked = (before | after) & ~filled | settled & neighbours(settled) | walls
                    # A crossing's inner corner can be filled by two words at once, which makes a
                    # solid 2 x 2 block. The across word goes first, and leaves a debt.
                    corners = 0
                    if axis == 0 and not is_last:
                        corners = before & neighbours(filled & before) | after & neighbours(
                            filled & after
                        )
                        corners &= ~(
                            filled
                            | before & shapes[board, index(at - 2)]
                            | after & shapes[board, index(at + 2)]
                        )
                        blocked &= ~corners
                    anchors = filled & ~blocked & ~(blocked << 1 & blocked >> 1)
                    while anchors:
                        # Every word whose first crossing is at `anchor`.
                        anchor = lowest_bit(anchors)
                        anchors &= anchors - 1
                        stop = anchor + lowest_bit(blocked >> anchor)
                        anchor_cell = cells[board, cell_index(axis, line, anchor)]
                        start = anchor
                        while not (blocked | filled << 1) >> start & 1:
                            words, cell, crossing = hopeful, anchor_cell, anchor
                            value, is_loose = facts[board, VALUE], 1
                            left = min(low, start) - 1
                            while True:
                                words &= with_letter[index(crossing - start), index(cell & 255)]
                                if not words:
                                    break
                                owner = cell >> 8
                                value += (
                                    weights.crossing
                                    + (loose >> owner & 1) * loose_costs[index(owner)]
                                )
                                crossing += 1 + lowest_bit((filled | 1 << 30) >> crossing + 1)
                                fits = (
                                    words & no_longer_than[index(min(stop, crossing - 1) - start)]
                                )
                                while fits:
                                    word = lowest_bit(fits)
                                    fits &= fits - 1
                                    end = start + lengths[index(word)]
                                    own = (
                                        value
                                        + gains[index(word)]
                                        - is_loose * loose_costs[index(word)]
                                    )
                                    worth = (
                                        own
                                        - costs[index(breadth), index(max(high, end - 1) - left)]
                                    )
                                    slot = (1 << end) - (1 << start)
                                    corner = slot & corners
                                    worth -= crowding
                                    worth += weights.debt if corner else 0
                                    if worth < bar or corner & corner - 1 or owed & ~slot:
                                        continue
                                    if corner and not can_run_down(
                                        lowest_bit(corner),
                                        line,
                                        letters[index(word), index(lowest_bit(corner) - start)],
                                        open_words & ~(1 << word),
                                        side,
                                        board,
                                        shapes,
                                        cells,
                                        with_letter,
                                        no_longer_than,
                                    ):
                                        continue
                                    move = pack_move(word, axis, line, start)
                                    key = facts[board, HASH] ^ move_hash(move)
                                    if seen[index(key & room - 1)] == key or total == room:
                                        continue
                                    seen[index(key & room - 1)] = key
                                    rank = min(max(worth - floor >> RANK_SHIFT, cut), RANKS - 1)
                                    found[index(total), 0] = own << 12 | rank
                                    found[index(total), 1] = parent << 20 | move
                                    total += 1
                                    in_rank[index(rank)] += 1
                                    above += 1
                                    while above - in_rank[index(cut)] >= keep:
                                        above -= in_rank[index(cut)]
                                        cut += 1
                                    if above >= keep:
                                        bar = floor + (cut + 1 << RANK_SHIFT)
                                if crossing >= stop:
                                    break
                                cell, is_loose = cells[board, cell_index(axis, line, crossing)], 0
                            start -= 1
        if not above:
            break

        # A counting sort, best first, so that the next generation raises its bar early.
        ahead = 0
        for rank in range(RANKS - 1, cut - 1, -1):
            ahead, in_rank[rank] = ahead + in_rank[rank], ahead
        for candidate in range(total):
            rank = found[candidate, 0] & 4095
            if rank >= cut:
                order[index(in_rank[index(rank)])] = candidate
                in_rank[index(rank)] += 1

        alive = min(above, keep)
        for child in range(alive):
            ranked, step = found[index(order[child]), 0], found[index(order[child]), 1]
            source, board = index(parents + (step >> 20)), index(children + child)
            _copy_row(shapes, source, board, SHAPE_SIZE)
            _copy_row(cells, source, board, CELLS_SIZE)
            _copy_row(facts, source, board, FACTS_SIZE)
            move = step & 0xFFFFF
            place(move, board, shapes, cells, facts, letters, lengths[index(move >> 11)])
            facts[board, VALUE] = ranked >> 12
            facts[board, OPEN] = _open_words(
                facts[board, OPEN], facts[board, PLACED], required, count, limits
            )
            trail[depth, child] = step
        depth += 1

    moves, child = np.empty(depth, np.int64), 0
    for back in range(depth - 1, -1, -1):
        moves[back], child = trail[back, child] & 0xFFFFF, trail[back, child] >> 20
    return moves
