"""The compiled beam search. Integers only, so that every machine finds the same board.

Boards grow a word at a time from the first word, which never moves, and the best boards of each
size are kept. A shift and an AND for each letter find all of a word's places at once. A kept
candidate is built only when its turn comes, and only if a child of it could still be kept.

`search` is one long function on purpose: its loops share a dozen values in registers. For speed it
also multiplies by conditions where plain code would branch.
"""

import numpy as np

from levelgen.layout.bitboard import (
    ALL,
    ORIGIN,
    Array,
    band,
    can_pay_debt,
    crosses,
    extent,
    inner_corners,
    move_hash,
    pack_move,
    spoiled_cells,
    start_band,
    unpack_move,
    usable_across,
    usable_down,
)
from levelgen.layout.grid import (
    GRID_SIDE,
    count_at_most,
    count_cells,
    down,
    left,
    load,
    rectangle,
    right,
    store,
    up,
    used_rows,
)
from levelgen.layout.weights import Weights
from levelgen.support.jit import compiled, count_bits, index, inlined, lowest_bit, to_int

TOO_LARGE = 1 << 28  # the cost of a size that is not allowed

# Candidates are ranked by counting: RANKS buckets, each 2**RANK_SHIFT of value wide.
RANKS, RANK_SHIFT = 2048, 3
SHAPE_SLOTS, MOST_TWINS = 4096, 6  # shapes are counted by hash; a rare clash only costs a board
# A board's facts. LOOSE words cross exactly one other. SHAPE is a hash that ignores the letters.
PLACED, LOOSE, HASH, SHAPE, BOX, FACTS_SIZE = range(6)
# A candidate's columns. STEP is `parent << 20 | move`.
VALUE, CROWDING, STEP, RANK, CANDIDATE_SIZE = range(5)


@compiled
def search(
    letters: Array,
    lengths: Array,
    planned_gains: Array,
    loose_costs: Array,
    limits: Array,
    required: int,
    first_word: int,
    count: int,
    sides: tuple[int, int],
    weights: Weights,
    width: int,
) -> Array:
    """Returns the moves of the best board of `count` words, or of the largest one reached.

    `letters` has a row of small numbers for each word. Up to `width` boards of a size are kept.
    """
    pool, kinds, longest, all_letters, costly = len(lengths), 0, 0, 0, 0
    with_letter, gains = np.zeros(256, np.int64), np.empty(pool, np.int64)
    for word in range(pool):
        gains[word], longest = planned_gains[word], max(longest, lengths[word])
        all_letters += lengths[word]
        costly |= (loose_costs[word] != 0) << word
        for step in range(lengths[word]):
            with_letter[letters[word, step]] |= 1 << word
            kinds = max(kinds, to_int(letters[word, step]) + 1)
    add_own_gains(gains, letters, lengths, required, np.zeros(kinds, np.int64), weights)

    # Two generations of boards, the parents in one half and their children in the other, and
    # then an empty one. A grid that starts on a multiple of 32 bytes is quicker to load.
    blank, stride, nothing = 2 * width, kinds + 1, rectangle(0, 0)
    memory = np.empty(((blank + 1) * stride + 1) * GRID_SIDE, np.uint16)
    grids = memory[(-memory.ctypes.data & 31) // 2 :]
    facts = np.zeros((blank + 1, FACTS_SIZE), np.int64)
    spots = np.empty((blank + 1, pool), np.uint32)  # where the loose words lie
    for grid in range(stride):
        store(grids, blank * stride + grid, nothing)
    facts[blank, BOX] = ORIGIN * 0x01010101  # left, right, top and bottom, a byte each

    room = 1024
    while room < 8 * width:
        room *= 2
    found, seen = np.empty((room, CANDIDATE_SIZE), np.int64), np.zeros(room, np.int64)
    kept, trail = np.zeros((width, CANDIDATE_SIZE), np.int64), np.empty((count, width), np.int64)
    in_rank, twins = np.empty(RANKS, np.int64), np.empty(SHAPE_SLOTS, np.int8)
    costs = np.empty((GRID_SIDE, GRID_SIDE), np.int32)
    growth_costs = np.empty((GRID_SIDE, GRID_SIDE), np.int32)  # with what new cells will spoil
    starts = np.empty(4 * GRID_SIDE, np.uint16)  # across, down, across by a corner, and a spare
    slots = np.empty((2 * longest + 2) * GRID_SIDE, np.uint16)  # by length, across and down
    kept[0, STEP] = blank << 20 | pack_move(first_word, 0, ORIGIN, ORIGIN)
    trail[0, 0] = kept[0, STEP]
    depth, alive, floor = 1, 1, 0
    first_width = width * weights.first_sixths // 6

    while depth < count:
        # The last words decide the most, so the beam widens toward them.
        is_last = depth == count - 1
        keep = 1 if is_last else max(shaded(first_width, width, depth + 1, count), 1)
        per_crossing = shaded(weights.first_crossing, weights.last_crossing, depth, count)
        fill_size_costs(costs, depth, count, all_letters * count // pool, sides, weights)
        for wide in range(GRID_SIDE):
            for high in range(GRID_SIDE):
                spoiled = 0 if is_last else weights.new_cell_spoils * wide * high
                growth_costs[wide, high] = costs[wide, high] + spoiled
        for rank in range(RANKS):
            in_rank[rank] = 0
        for shape in range(SHAPE_SLOTS):
            twins[shape] = 0
        total, above, cut = 0, 0, 0  # `above` candidates have rank `cut` or better
        bar = -TOO_LARGE // 2  # the worth that a candidate must reach

        for parent in range(alive):
            source, move = kept[parent, STEP] >> 20, kept[parent, STEP] & 0xFFFFF
            word, axis, x, y = unpack_move(move)
            length, box = lengths[index(word)], facts[index(source), BOX]
            wide, high = extent(axis, length)
            x0, x1 = min(box & 255, x), max(box >> 8 & 255, x + wide - 1)
            y0, y1 = min(box >> 16 & 255, y), max(box >> 24, y + high - 1)
            box_wide, box_high = x1 - x0 + 1, y1 - y0 + 1
            own_cost = costs[index(box_wide), index(box_high)]
            value, crowding = kept[parent, VALUE], 0 if is_last else kept[parent, CROWDING]
            shape = facts[index(source), SHAPE] ^ move_hash(move & 2047 | length << 11)
            handicap = crowding * weights.inherited_percent // 100
            like = index(shape & SHAPE_SLOTS - 1)
            handicap += 0 if is_last else weights.twin * twins[like]
            twins[like] += twins[like] < MOST_TWINS
            if parent == 0:
                floor = value + gains[word] - own_cost - crowding - handicap
                floor -= RANKS // 2 << RANK_SHIFT

            # Only the words and sizes that could reach the bar with the usual bonus are looked at.
            placed = facts[index(source), PLACED] | 1 << word
            unplaced = open_words((1 << pool) - 1, placed, required, count, limits)
            spare = value - handicap - crowding + weights.usual_bonus - bar
            hopeful = hopeful_words(unplaced, gains, own_cost - spare)
            if not hopeful:
                continue

            # Builds the board.
            board = depth % 2 * width + parent
            first_letter = board * stride + 1
            for kind in range(kinds):
                store(grids, first_letter + kind, load(grids, source * stride + 1 + kind))
            for step in range(length):
                letter_grid = first_letter + letters[index(word), index(step)]
                row, column = y + step * axis & 15, x + step * (1 - axis) & 15
                grids[index(letter_grid * GRID_SIDE + row)] |= 1 << column
            columns, rows = band(x, wide), band(y, high)
            before, slot = load(grids, source * stride), rectangle(columns, rows)
            filled = before | slot
            store(grids, board * stride, filled)
            debt = nothing if axis else slot & ~before & (up(before) | down(before))
            loose = facts[index(source), LOOSE]
            if costly:
                others = placed & ~(1 << word) if depth == 2 else loose
                while others:
                    other = lowest_bit(others)
                    others &= others - 1
                    spots[index(board), index(other)] = spots[index(source), index(other)]
                    loose &= ~(crosses(spots[index(board), index(other)], columns, rows) << other)
                if count_cells(slot & before) == 1:
                    loose |= (placed if depth == 2 else 1 << word) & costly
                spots[index(board), index(word)] = rows << GRID_SIDE | columns
            board_hash = facts[index(source), HASH] ^ move_hash(move)
            facts[index(board), PLACED], facts[index(board), LOOSE] = placed, loose
            facts[index(board), HASH], facts[index(board), SHAPE] = board_hash, shape
            facts[index(board), BOX] = x0 | x1 << 8 | y0 << 16 | y1 << 24

            # Finds the cells that a word may use, and where one of each length would cross.
            in_debt, empty = used_rows(debt) != 0, ~filled
            across_cells = nothing if in_debt else usable_across(filled)
            down_cells = usable_down(filled, debt)
            corners = nothing if in_debt or is_last else inner_corners(filled)
            to_cross = debt if in_debt else filled
            across, downward = filled, to_cross
            for length in range(2, longest + 1):
                across, downward = left(across) | filled, up(downward) | to_cross
                store(slots, 2 * length, across & right(empty))
                store(slots, 2 * length + 1, downward & down(empty))

            while hopeful:
                # From the cell after the word's end back to its start.
                word = lowest_bit(hopeful)
                hopeful &= hopeful - 1
                length = lengths[index(word)]
                across, by_corner, downward = empty, nothing, empty
                for step in range(length - 1, -1, -1):
                    same = empty | load(grids, first_letter + letters[index(word), index(step)])
                    across = left(across)
                    by_corner = left(by_corner) & same & across_cells | across & corners
                    across &= same & across_cells
                    downward = up(downward) & same & down_cells
                # Keeps the starts from which the box grows no more than the word can pay for.
                budget = (
                    spare
                    + gains[index(word)]
                    - own_cost
                    - (0 if is_last else weights.growth_spoils)
                )
                budget = max(budget, 0) + growth_costs[index(box_wide), index(box_high)]
                most_wide = count_at_most(growth_costs, box_high, budget) - 1
                most_high = count_at_most(growth_costs, box_wide, budget) - 1
                columns = start_band(x1, box_wide, most_wide, length)
                rows = start_band(y1, box_high, most_high, length)
                across_starts = load(slots, 2 * length) & rectangle(columns, ALL)
                across &= across_starts
                by_corner &= across_starts
                downward &= load(slots, 2 * length + 1) & rectangle(ALL, rows)
                store(starts, 0, across)
                store(starts, 1, downward)
                store(starts, 2, by_corner)
                pending = used_rows(across) | used_rows(downward) << 16 | used_rows(by_corner) << 32
                gained = value + gains[index(word)]

                while pending:
                    row = lowest_bit(pending)
                    bits = to_int(starts[index(row)])
                    starts[index(row)] = bits & bits - 1
                    pending &= pending - (bits & bits - 1 == 0)
                    axis, takes_debt = row >> 4 & 1, row >> 5
                    x, y = x1 - (x1 - lowest_bit(bits) & 15), y1 - (y1 - row & 15)
                    wide, high = extent(axis, length)
                    new_x, new_y = min(x0, x), min(y0, y)
                    new_wide = min(max(x1 + 1, x + wide) - new_x, GRID_SIDE - 1)
                    new_high = min(max(y1 + 1, y + high) - new_y, GRID_SIDE - 1)
                    cost = costs[index(new_wide), index(new_high)]
                    cost += handicap - takes_debt * weights.debt
                    move = pack_move(word, axis, x, y)
                    key = board_hash ^ move_hash(move)
                    if seen[index(key & room - 1)] == key or total == room:
                        continue
                    seen[index(key & room - 1)] = key

                    columns, rows = band(x, wide), band(y, high)
                    slot = rectangle(columns, rows)
                    crossings = count_cells(slot & filled)
                    own = gained + per_crossing * crossings
                    own -= (crossings == 1) * loose_costs[index(word)]
                    others = loose
                    while others:
                        other = lowest_bit(others)
                        others &= others - 1
                        spot = spots[index(board), index(other)]
                        own += crosses(spot, columns, rows) * loose_costs[index(other)]
                    new_box = rectangle(band(new_x, new_wide), band(new_y, new_high))
                    dead, cramped = spoiled_cells(filled | slot, new_box)
                    spoiled = weights.dead_cell * dead + weights.cramped_cell * cramped
                    worth = own - cost - (0 if is_last else spoiled)
                    if worth < bar or cost > TOO_LARGE // 2:
                        continue
                    if takes_debt:
                        store(starts, 3, slot & corners)
                        column = lowest_bit(to_int(starts[index(3 * GRID_SIDE + (y & 15))]))
                        letter = letters[index(word), index(column - x & 15)]
                        payers = unplaced & ~(1 << word) & with_letter[letter]
                        if not can_pay_debt(
                            payers, letter, slot & corners, filled | slot,
                            grids, first_letter, letters, lengths,
                        ):  # fmt: skip
                            continue

                    rank = min(max(worth - floor >> RANK_SHIFT, cut), RANKS - 1)
                    found[index(total), VALUE], found[index(total), CROWDING] = own, spoiled
                    found[index(total), STEP], found[index(total), RANK] = board << 20 | move, rank
                    total += 1
                    in_rank[index(rank)] += 1
                    above += 1
                    while above - in_rank[index(cut)] >= keep:
                        above -= in_rank[index(cut)]
                        cut += 1
                    if above >= keep:
                        bar = floor + (cut + 1 << RANK_SHIFT)
        if not above:
            break
        alive = min(above, keep)
        _keep_best(found, total, in_rank, cut, kept, alive)
        for child in range(alive):
            trail[depth, child] = kept[child, STEP]
        depth += 1

    moves, child = np.empty(depth, np.int64), 0
    for back in range(depth - 1, -1, -1):
        moves[back], child = trail[back, child] & 0xFFFFF, (trail[back, child] >> 20) % width
    return moves


@inlined
def _keep_best(found: Array, total: int, in_rank: Array, cut: int, kept: Array, alive: int) -> None:
    """Sorts the best candidates into `kept`, so that the next generation raises its bar early."""
    ahead = 0
    for rank in range(RANKS - 1, cut - 1, -1):
        ahead, in_rank[index(rank)] = ahead + in_rank[index(rank)], ahead
    for candidate in range(total):
        rank = found[candidate, RANK]
        if rank >= cut:
            place = in_rank[index(rank)]
            in_rank[index(rank)] += 1
            if place < alive:
                for column in range(RANK):
                    kept[index(place), column] = found[candidate, column]


@inlined
def shaded(first: int, last: int, depth: int, count: int) -> int:
    """Returns a weight that goes from `first` at a board's first word to `last` at its last."""
    return first + (last - first) * depth // (count - 1)


@inlined
def add_own_gains(
    gains: Array, letters: Array, lengths: Array, required: int, tally: Array, weights: Weights
) -> None:
    """Adds each word's length and, for a required one, how seldom other words have its letters."""
    total, usual = 0, 0
    for word in range(len(lengths)):
        total += lengths[word]
        for step in range(lengths[word]):
            tally[letters[word, step]] += 1
    for uses in tally:
        usual += uses * (uses - 1)
    for word in range(len(lengths)):
        length, partners = lengths[word], 0
        for step in range(length):
            partners += tally[letters[word, step]] - 1
        gains[word] += weights.letter * length
        if required >> word & 1:
            commonness = weights.rare_letters * partners * total // max(usual * length, 1)
            gains[word] += weights.rare_letters - commonness


@inlined
def fill_size_costs(
    costs: Array, depth: int, count: int, letters: int, sides: tuple[int, int], weights: Weights
) -> None:
    """`costs[width, height]` is a box's cost on the way to `count` words of `letters` letters."""
    per_cell = shaded(weights.first_area, weights.last_area, depth, count)
    per_side = shaded(weights.first_perimeter, 0, depth, count)
    per_strip = shaded(0, weights.strip, depth, count)
    expected_area = letters * 100 // weights.letters_per_100_cells
    expected_area += weights.leeway * (count - 1 - depth) // 100
    for long in range(len(costs)):
        for short in range(long + 1):
            cost = per_cell * long * short + per_side * (long + short)
            cost += weights.overflow * max(long * short - expected_area, 0)
            cost += per_strip * max(2 * long - 3 * short, 0)
            is_allowed = long <= sides[0] and short <= sides[1]
            costs[long, short] = costs[short, long] = cost if is_allowed else TOO_LARGE


@inlined
def open_words(pool: int, placed: int, required: int, count: int, limits: Array) -> int:
    """Returns the words that may still be placed, or none if the board cannot be finished."""
    words, taken = pool, placed | required
    for limit in range(len(limits)):
        if count_bits(taken & limits[limit, 0]) >= limits[limit, 1]:
            words &= ~limits[limit, 0]
    words = (required if count_bits(taken) >= count else words | required) & ~placed
    return words if count_bits(words | placed) >= count else 0


@inlined
def hopeful_words(words: int, gains: Array, needed: int) -> int:
    """Returns those of the words that gain at least `needed`."""
    hopeful = 0
    while words:
        hopeful |= words & -words if gains[index(lowest_bit(words))] >= needed else 0
        words &= words - 1
    return hopeful
