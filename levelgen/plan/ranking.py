"""The compiled part of planning: which dials suit a level, and which of their words."""

from typing import Any, NamedTuple

import numpy as np

from levelgen.difficulty import RARITY_HALVES, USUAL_DIAL
from levelgen.jit import compiled, inlined
from levelgen.plan.stock import Stock
from levelgen.plan.taste import DialTaste
from levelgen.words.index import Array
from levelgen.words.lexicon import HARD, HARDEST

UNFIT = -(1 << 40)
MOST_SPARE = 14  # rating a sample of dials counts their spare words up to this


class Words(NamedTuple):
    """The index's and the history's arrays. A held word or dial is promised to another level."""

    scores: Array
    lengths: Array
    families: Array
    dials: Array
    uses: Array
    last: Array
    held: Array
    dial_uses: Array
    dial_last: Array
    dial_held: Array


class Wish(NamedTuple):
    """What one level may use. `luck` is its random stream, and a `difficulty` of 0 is no aim."""

    words: int
    most_hard: int
    most_hardest: int
    word_last: int
    dial_last: int
    max_uses: int
    difficulty: int
    luck: int


@inlined
def _random(luck: int, item: int) -> int:
    mixed = (np.uint64(luck) + np.uint64(item)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed >> np.uint64(33))  # type: ignore[return-value]


@inlined
def _is_free(word: int, words: Words, wish: Wish) -> bool:
    is_due: bool = words.last[word] <= wish.word_last and words.uses[word] < wish.max_uses
    return is_due and not words.held[word]


@inlined
def _effort(word: int, words: Words) -> int:
    """The word's part of `difficulty`, in quarters, if it has two crossings."""
    return RARITY_HALVES[words.scores[word]] * 2 * int(words.lengths[word] - 1)


@compiled
def best_words(
    dial_word: int,
    members: Array,
    words: Words,
    wish: Wish,
    gains: Array,
    by_length: Array,
    jitter: int,
    slack: int,
    best: Array,
) -> int:
    """Fills `best` with rows of (word, gain), most welcome first, and returns how many.

    With no `slack` they could all share a board. Slack admits that many more hard words than the
    rules do, and words of one family, for the solver to choose among.
    """
    size = 0
    for word in members:
        if _is_free(word, words, wish):
            gain = gains[words.scores[word], min(words.uses[word], gains.shape[1] - 1)]
            gain += by_length[words.lengths[word]] + (_random(wish.luck, word) & jitter)
            at = size
            while at and best[at - 1, 1] < gain:
                best[at, 0], best[at, 1] = best[at - 1, 0], best[at - 1, 1]
                at -= 1
            best[at, 0], best[at, 1] = word, gain
            size = min(size + 1, len(best) - 1)

    hard = wish.most_hard - (words.scores[dial_word] >= HARD)
    hardest = wish.most_hardest - (words.scores[dial_word] == HARDEST)
    hard, hardest = hard + slack * (hard > 0), hardest + (slack + 1) // 2 * (hardest > 0)
    kept = 0
    for at in range(size):
        word, gain = best[at, 0], best[at, 1]
        is_hard, is_hardest = words.scores[word] >= HARD, words.scores[word] == HARDEST
        kin = 0
        for other in range(kept):
            kin += words.families[best[other, 0]] == words.families[word]
        if kin <= slack // 2 and (hard > 0 or not is_hard) and (hardest > 0 or not is_hardest):
            best[kept, 0], best[kept, 1] = word, gain
            kept, hard, hardest = kept + 1, hard - is_hard, hardest - is_hardest
    return kept


@compiled
def rate_dials(
    stock: Stock,
    sample: int,
    words: Words,
    wish: Wish,
    gains: Array,
    by_length: Array,
    taste: DialTaste,
    is_pinned: bool,
    best: Array,
) -> Array:
    """Rows of (place in the stock, value), for a random sample of the stock or for all of it."""
    size = len(stock.dial_words)
    slack: Any = np.int64(0)  # a plain 0 would make numba compile best_words a second time
    rated = np.empty((min(sample, size), 2), np.int64)
    for row in range(len(rated)):
        at = row if sample >= size else _random(wish.luck, -1 - row) % size
        rated[row, 0], rated[row, 1] = at, UNFIT
        dial_word = stock.dial_words[at]
        dial, score = words.dials[dial_word], words.scores[dial_word]
        is_due = words.dial_last[dial] <= wish.dial_last and not words.dial_held[dial]
        is_fair = (score < HARD or wish.most_hard > 0) and (
            score < HARDEST or wish.most_hardest > 0
        )
        if not is_pinned and not (is_due and is_fair and _is_free(dial_word, words, wish)):
            continue
        members = stock.members[stock.starts[at] : stock.starts[at + 1]]
        spare = best_words(
            dial_word, members, words, wish, gains, by_length, taste.jitter, slack, best
        )
        spare -= wish.words - 1
        if spare < 0:
            continue
        value = gains[score, min(words.uses[dial_word], gains.shape[1] - 1)]
        effort = _effort(dial_word, words)
        for chosen in range(wish.words - 1):
            value += best[chosen, 1]
            effort += _effort(best[chosen, 0], words)
        if wish.difficulty:
            expected = effort * words.lengths[dial_word] * 25 // USUAL_DIAL // wish.difficulty
            value -= taste.missed_difficulty * (expected - 100) ** 2
        value += taste.spare_word * min(spare, taste.spare_words) - taste.richness * len(members)
        uses = words.dial_uses[dial]
        # A dial that returns needs words to spare, to differ from each of its earlier boards.
        wanted = min(taste.spare_to_return + uses, MOST_SPARE) if uses else 0
        value -= taste.missing_spare * max(wanted - spare, 0)
        rated[row, 1] = value - taste.each_use * uses + (0 if uses else taste.first_use)
    return rated
