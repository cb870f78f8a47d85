"""The compiled steps that turn the weights into what a word, or a board's size, is worth."""

from levelgen.layout.bitboard import Array
from levelgen.layout.weights import Weights
from levelgen.support.jit import count_bits, index, inlined, lowest_bit

TOO_LARGE = 1 << 28  # the cost of a size that is not allowed


@inlined
def shaded(first: int, last: int, depth: int, count: int) -> int:
    """A weight for word number `depth`, from 0, of a board of `count` words."""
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
    """The words that may still be placed, or none if the board cannot be finished."""
    words, taken = pool, placed | required
    for limit in range(len(limits)):
        if count_bits(taken & limits[limit, 0]) >= limits[limit, 1]:
            words &= ~limits[limit, 0]
    words = (required if count_bits(taken) >= count else words | required) & ~placed
    return words if count_bits(words | placed) >= count else 0


@inlined
def hopeful_words(words: int, gains: Array, needed: int) -> int:
    """Those of the words that gain at least `needed`."""
    hopeful = 0
    while words:
        hopeful |= words & -words if gains[index(lowest_bit(words))] >= needed else 0
        words &= words - 1
    return hopeful
