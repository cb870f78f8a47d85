"""Compiled: ranks the words of one candidate, and picks a board's worth within the rules."""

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
from levelgen.support.jit import count_bits, index, inlined, lowest_bit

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
        is_tried = score < HARD and allowance.coverage > 0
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
