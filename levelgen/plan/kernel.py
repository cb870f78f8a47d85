"""The compiled planner: it picks a board's worth of words for each candidate, and rates them.

It uses integers only, so that every machine agrees.
"""

import numpy as np

from levelgen.model.lexicon import EASIEST, HARD, HARDEST
from levelgen.model.limits import MAX_WORD_LENGTH
from levelgen.plan.preferences import Weights
from levelgen.plan.state import (
    BARRED,
    EARLIER,
    END,
    FIRST_WORD,
    MOST_BOARDS,
    MOST_RANKED,
    PINNED,
    RECENT,
    SIZE,
    THEME,
    Allowance,
    Array,
    Record,
)
from levelgen.support.jit import compiled, count_bits, index, inlined, lowest_bit

WORD_BITS = 0xFFFFFFFF
SURE = 1 << 24  # lifts a word that must be on the board above any gain


@inlined
def random_number(random_stream: int, item: int) -> int:
    mixed = (np.uint64(random_stream) + np.uint64(item)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed >> np.uint64(33))  # type: ignore[return-value]


@inlined
def is_free(word: Record, allowance: Allowance) -> bool:
    gap = allowance.easy_gap if word.score < HARD else allowance.hard_gap
    is_due: bool = allowance.number - word.last >= gap
    return is_due and word.uses < allowance.max_uses and not word.held


@inlined
def are_kin(word: Record, other: Record) -> bool:
    by_first: bool = (word.family == other.family) | (word.family == other.second_family)
    by_second: bool = (word.second_family == other.family) | (
        word.second_family == other.second_family
    )
    return by_first | by_second


@inlined
def mark_boards(at: int, board_log: Array, members: Array, words: Array, scratch: Record) -> None:
    """Notes which of the dial's earlier boards has each word. The latest is logged `at`."""
    for member in members:
        words[index(member)].on_boards = 0
    boards = 0
    while at and boards < MOST_BOARDS:
        for place in range(at + FIRST_WORD, board_log[at + END]):
            words[index(board_log[place])].on_boards |= 1 << boards
        scratch.board_sizes[boards] = board_log[at + SIZE]
        boards, at = boards + 1, board_log[at + EARLIER]
    scratch.board_count = boards


@inlined
def rank_words(
    candidate: Record,
    members: Array,
    words: Array,
    allowance: Allowance,
    gains: Array,
    weights: Weights,
    scratch: Record,
) -> None:
    """Pinned words come first, then the dial word, its easy anagrams and a theme word."""
    ranked, dial_word = scratch.ranked, words[candidate.dial_word]
    size, sure, has_theme = 0, 0, False
    for length in range(MAX_WORD_LENGTH + 1):
        scratch.tried[EASIEST, length] = scratch.tried[EASIEST + 1, length] = 0
    for member in members:
        word = words[index(member)]
        score, length, role = word.score, word.length, word.role
        is_whole = length == dial_word.length
        if score < HARD:
            scratch.tried[index(score), index(length)] += 1
        if role != PINNED and (
            length < candidate.shortest
            or role == BARRED
            or (is_whole and word.is_off_dials)
            or not is_free(word, allowance)
        ):
            continue
        gain = gains[index(score), index(min(word.uses, gains.shape[1] - 1))]
        gain += weights.four_letters * (length == 4) + weights.five_letters * (length == 5)
        gain += weights.six_letters * (length >= 6) + weights.theme * (role == THEME)
        gain -= weights.recent * (allowance.number - word.last < RECENT)
        gain -= weights.shared * count_bits(word.on_boards)
        gain -= weights.unapproved * word.is_unapproved
        gain += random_number(allowance.random_stream, member) & weights.jitter
        word.gain = gain
        is_tried = score < HARD
        missed = weights.missed_score_1 if score == EASIEST else weights.missed_score_2
        gain += is_tried * (missed + weights.under_aim)
        urgency = (
            3 if role == PINNED else max(2 * (member == candidate.dial_word), is_tried & is_whole)
        )
        sure += urgency > 0
        has_theme |= (urgency > 0) & (role == THEME)
        entry, at = (urgency * SURE + gain) << 32 | member, size
        while at and ranked[index(at - 1)] < entry:
            ranked[index(at)], at = ranked[index(at - 1)], at - 1
        ranked[index(at)], size = entry, min(size + 1, MOST_RANKED)

    for at in range(sure, size if allowance.needs_theme and not has_theme else 0):
        entry = ranked[at]
        word = words[entry & WORD_BITS]
        if word.role == THEME and not are_kin(word, dial_word):
            for back in range(at, sure, -1):
                ranked[back] = ranked[back - 1]
            ranked[sure], sure = entry, sure + 1
            break
    scratch.ranked_count, scratch.sure_count = size, sure


@inlined
def pick_words(
    count: int, words: Array, allowance: Allowance, family_taken: Array, scratch: Record
) -> int:
    """Takes up to `count` ranked words that may share a board, and returns how many."""
    hard, hardest = count * allowance.hard_share // 100, allowance.most_hardest
    share, full = allowance.max_shared, 0
    for board in range(scratch.board_count):
        scratch.room[board] = share * (count + scratch.board_sizes[board]) // (100 + share)
        full |= (scratch.room[board] == 0) << board
    taken = 0
    for at in range(scratch.ranked_count):
        word = words[scratch.ranked[at] & WORD_BITS]
        first, second, on_boards = index(word.family), index(word.second_family), word.on_boards
        is_hard, is_hardest = word.score >= HARD, word.score == HARDEST
        is_over = (is_hard & (hard <= 0)) | (is_hardest & (hardest <= 0)) | (on_boards & full != 0)
        if (is_over | family_taken[first] | family_taken[second]) and word.role != PINNED:
            continue
        family_taken[first] = family_taken[second] = True
        hard, hardest = hard - is_hard, hardest - is_hardest
        while on_boards:
            board = lowest_bit(on_boards)
            on_boards &= on_boards - 1
            scratch.room[index(board)] -= 1
            full |= (scratch.room[index(board)] <= 0) << board
        scratch.taken[index(taken)], taken = scratch.ranked[at] & WORD_BITS, taken + 1
        if taken == count:
            break
    for at in range(taken):
        word = words[index(scratch.taken[at])]
        family_taken[index(word.family)] = family_taken[index(word.second_family)] = False
    return taken


UNFIT = -(1 << 40)  # the value of a candidate that cannot be used, below any real one
LAST_CHOICE = -(1 << 30)  # for leaving out an easy anagram of the dial, which every player tries
CANDIDATE, COUNT, VALUE = range(3)  # the columns of a rating

RARITY_HALVES = (6, 2, 3, 4, 6)  # by score, for a quick guess at a board's difficulty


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
        quarters += RARITY_HALVES[word.score] * 2 * (word.length - 1)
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
        expected = quarters * words[dial_word].length * 25 // 7 // allowance.difficulty
        value -= weights.missed_difficulty * (expected - 100) ** 2 // 10
    over = count - allowance.wanted_words
    value -= (weights.more_words if over > 0 else weights.fewer_words) * over * over
    return value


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
        own -= weights.spells_banned * (candidate.banned_words > 0)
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
            if _leaves_out_anagram(count, dial_word.length, members, words, scratch):
                value += LAST_CHOICE
            if own + value > rated[row, VALUE]:
                rated[row, COUNT], rated[row, VALUE] = count, own + value
