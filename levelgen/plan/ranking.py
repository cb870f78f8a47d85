"""Compiled: rates the candidates for a level. Integers only, so that every machine agrees."""

from levelgen.model.difficulty import expected_quarters, percent_of_aim
from levelgen.model.lexicon import EASIEST, HARD
from levelgen.plan.picking import (
    are_kin,
    is_free,
    mark_boards,
    pick_words,
    random_number,
    rank_words,
)
from levelgen.plan.preferences import Weights
from levelgen.plan.state import THEME, Allowance, Array, Record
from levelgen.support.jit import compiled, index, inlined

UNFIT = -(1 << 40)  # the value of a candidate that cannot be used, below any real one
LAST_CHOICE = -(1 << 30)  # for leaving out an easy anagram of the dial, which every player tries
CANDIDATE, COUNT, VALUE = range(3)  # the columns of a rating

_expected_quarters, _percent_of_aim = inlined(expected_quarters), inlined(percent_of_aim)


@inlined
def _board_value(
    count: int,
    dial_word: int,
    words: Array,
    allowance: Allowance,
    weights: Weights,
    scratch: Record,
) -> int:
    """What the `count` words that were just picked are worth together."""
    value = quarters = lengths = missed_1 = missed_2 = tried = 0
    has_dial = has_theme = False
    for at in range(count):
        word = words[index(scratch.taken[at])]
        value += word.gain
        quarters += _expected_quarters(word.score, word.length)
        is_new_length = ~lengths >> word.length & 1
        lengths |= 1 << word.length
        tried_1 = is_new_length * scratch.tried[EASIEST, index(word.length)]
        tried_2 = is_new_length * scratch.tried[EASIEST + 1, index(word.length)]
        tried += tried_1 + tried_2
        missed_1 += tried_1 - (word.score == EASIEST)
        missed_2 += tried_2 - (word.score == EASIEST + 1)
        has_dial |= scratch.taken[at] == dial_word
        has_theme |= word.role == THEME
    if not has_dial or (allowance.needs_theme and not has_theme):
        return UNFIT

    value -= weights.missed_score_1 * missed_1 + weights.missed_score_2 * missed_2
    hundredths_under = 100 * (missed_1 + missed_2) - (100 - allowance.coverage) * tried
    value -= weights.under_aim * max(hundredths_under, 0) // 100
    if allowance.difficulty:
        expected = _percent_of_aim(quarters, words[dial_word].length, allowance.difficulty)
        value -= weights.missed_difficulty * (expected - 100) ** 2 // 10
    over = count - allowance.wanted_words
    value -= (weights.more_words if over > 0 else weights.fewer_words) * over * over
    spare: int = min(scratch.ranked_count - count, weights.spare_words)
    return value + weights.spare_word * spare


@inlined
def _leaves_out_anagram(
    count: int, length: int, members: Array, words: Array, scratch: Record
) -> bool:
    """Whether an easy word of the whole dial is not taken, and none of its family is."""
    for member in members:
        word = words[index(member)]
        if word.length == length and word.score < HARD:
            at = 0
            while at < count and not are_kin(word, words[scratch.taken[at]]):
                at += 1
            if at == count:
                return True
    return False


@compiled
def rate_candidates(
    candidates: Array,
    all_members: Array,
    words: Array,
    dials: Array,
    board_log: Array,
    allowance: Allowance,
    gains: Array,
    weights: Weights,
    family_taken: Array,
    scratches: Array,
    rated: Array,
) -> None:
    """Fills `rated` with each candidate's best number of words and its value.

    If it has fewer rows than there are candidates, they are drawn at random.
    """
    scratch = scratches[0]
    for row in range(len(rated)):
        at = row
        if len(rated) < len(candidates):
            at = random_number(allowance.random_stream, -1 - row) % len(candidates)
        rated[row, CANDIDATE], rated[row, COUNT], rated[row, VALUE] = at, 0, UNFIT
        candidate = candidates[at]
        dial_word = words[candidate.dial_word]
        dial = dials[dial_word.dial]
        is_due = allowance.number - dial.last >= allowance.dial_gap and not dial.held
        if not (allowance.has_pinned_dial or (is_due and is_free(dial_word, allowance))):
            continue

        members = all_members[candidate.start : candidate.end]
        mark_boards(dial.board, board_log, members, words, scratch)
        rank_words(candidate, members, words, allowance, gains, weights, scratch)
        own = -weights.each_use * dial.uses if dial.uses else weights.first_use
        own -= weights.richness * len(members) + weights.spells_banned * (
            candidate.banned_words > 0
        )
        for count in range(
            allowance.least_words, min(allowance.most_words, scratch.ranked_count) + 1
        ):
            if pick_words(count, words, allowance, family_taken, scratch) < count:
                continue
            value = _board_value(count, candidate.dial_word, words, allowance, weights, scratch)
            if value == UNFIT:
                continue
            if own + value <= rated[row, VALUE]:
                break  # past its best size, a board only gets worse
            if allowance.coverage and _leaves_out_anagram(
                count, dial_word.length, members, words, scratch
            ):
                value += LAST_CHOICE
            if own + value > rated[row, VALUE]:
                rated[row, COUNT], rated[row, VALUE] = count, own + value
