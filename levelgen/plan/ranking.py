"""The compiled part of planning: which dials suit a level, and which of their words."""

from typing import Any, NamedTuple

import numpy as np

from levelgen.model.difficulty import expected_quarters, percent_of_aim
from levelgen.model.lexicon import HARD, HARDEST
from levelgen.plan.dial_table import DialTable
from levelgen.plan.preferences import DialWeights
from levelgen.support.jit import compiled, inlined
from levelgen.words.index import Array

UNFIT = -(1 << 40)  # the value of a dial that cannot be used, below any real one
MOST_SPARE = 14  # rating a sample of dials counts their spare words up to this


class WordState(NamedTuple):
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


class Allowance(NamedTuple):
    """What one level may use. A `difficulty` of 0 is no aim."""

    words: int
    most_hard: int
    most_hardest: int
    word_last: int
    dial_last: int
    max_uses: int
    difficulty: int
    random_stream: int


_expected_quarters, _percent_of_aim = inlined(expected_quarters), inlined(percent_of_aim)


@inlined
def _random(random_stream: int, item: int) -> int:
    mixed = (np.uint64(random_stream) + np.uint64(item)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed >> np.uint64(33))  # type: ignore[return-value]


@inlined
def _is_free(word: int, words: WordState, allowance: Allowance) -> bool:
    is_due: bool = words.last[word] <= allowance.word_last and words.uses[word] < allowance.max_uses
    return is_due and not words.held[word]


@compiled
def best_words(
    dial_word: int,
    members: Array,
    words: WordState,
    allowance: Allowance,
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
        if _is_free(word, words, allowance):
            gain = gains[words.scores[word], min(words.uses[word], gains.shape[1] - 1)]
            gain += by_length[words.lengths[word]] + (
                _random(allowance.random_stream, word) & jitter
            )
            at = size
            while at and best[at - 1, 1] < gain:
                best[at, 0], best[at, 1] = best[at - 1, 0], best[at - 1, 1]
                at -= 1
            best[at, 0], best[at, 1] = word, gain
            size = min(size + 1, len(best) - 1)

    hard = allowance.most_hard - (words.scores[dial_word] >= HARD)
    hardest = allowance.most_hardest - (words.scores[dial_word] == HARDEST)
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
    table: DialTable,
    sample: int,
    words: WordState,
    allowance: Allowance,
    gains: Array,
    by_length: Array,
    weights: DialWeights,
    is_pinned: bool,
    best: Array,
) -> Array:
    """Rows of (place in the table, value), for a random sample of the table or for all of it."""
    size = len(table.dial_words)
    slack: Any = np.int64(0)  # a plain 0 would make numba compile best_words a second time
    rated = np.empty((min(sample, size), 2), np.int64)
    for row in range(len(rated)):
        at = row if sample >= size else _random(allowance.random_stream, -1 - row) % size
        rated[row, 0], rated[row, 1] = at, UNFIT
        dial_word = table.dial_words[at]
        dial, score = words.dials[dial_word], words.scores[dial_word]
        is_due = words.dial_last[dial] <= allowance.dial_last and not words.dial_held[dial]
        is_fair = (score < HARD or allowance.most_hard > 0) and (
            score < HARDEST or allowance.most_hardest > 0
        )
        if not is_pinned and not (is_due and is_fair and _is_free(dial_word, words, allowance)):
            continue
        members = table.members[table.starts[at] : table.starts[at + 1]]
        spare = best_words(
            dial_word, members, words, allowance, gains, by_length, weights.jitter, slack, best
        )
        spare -= allowance.words - 1
        if spare < 0:
            continue
        value = gains[score, min(words.uses[dial_word], gains.shape[1] - 1)]
        quarters = _expected_quarters(score, words.lengths[dial_word])
        for chosen in range(allowance.words - 1):
            value += best[chosen, 1]
            word = best[chosen, 0]
            quarters += _expected_quarters(words.scores[word], words.lengths[word])
        if allowance.difficulty:
            expected = _percent_of_aim(quarters, words.lengths[dial_word], allowance.difficulty)
            value -= weights.missed_difficulty * (expected - 100) ** 2
        value += weights.spare_word * min(spare, weights.spare_words) - weights.richness * len(
            members
        )
        uses = words.dial_uses[dial]
        # A dial that returns needs words to spare, to differ from each of its earlier boards.
        wanted = min(weights.spare_to_return + uses, MOST_SPARE) if uses else 0
        value -= weights.missing_spare * max(wanted - spare, 0)
        rated[row, 1] = value - weights.each_use * uses + (0 if uses else weights.first_use)
    return rated
