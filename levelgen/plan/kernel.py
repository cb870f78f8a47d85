"""The compiled planner. It uses integers only, so that every machine agrees.

`rate_candidates` draws a sample of a tier's candidates. For each, it ranks the dial's free words,
picks the best boardful that the rules allow, and works out what that level would be worth. No
board is laid out here, so a rating takes a few microseconds.
"""

# The fields of a record have no static type.
# mypy: warn-return-any=False

import numpy as np

from levelgen.model.difficulty import MISS_WITH_SLOT, MISS_WITHOUT_SLOT
from levelgen.model.lexicon import EASIEST, HARD, HARDEST
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.plan.preferences import Weights
from levelgen.plan.state import (
    ANY_LENGTH,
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

CANDIDATE, COUNT, VALUE = range(3)  # the columns of a rating
UNFIT = -(1 << 40)  # the value of a candidate that cannot be used, below any real one
LAST_CHOICE = -(1 << 30)  # for leaving out an easy anagram of the dial, which every player tries
WORD_BITS = 0xFFFFFFFF  # a ranked word is `rank << 32 | word`
SURE = 1 << 24  # lifts a word that must be on the board above any gain

EVERYDAY = EASIEST + 1  # the score
DRAWS = 6  # each candidate of a sample is the most promising of this many
LOST_BY_REUSE = 3  # about so many everyday words are barred by each earlier board of a dial
SHORT_SHARE = 40  # percent: a board with more three-letter words than this is dull
TENTHS_WITH_SLOT, TENTHS_WITHOUT_SLOT = round(10 * MISS_WITH_SLOT), round(10 * MISS_WITHOUT_SLOT)


@compiled
def rate_candidates(
    candidates: Array,
    all_members: Array,
    words: Array,
    dials: Array,
    board_log: Array,
    allowance: Allowance,
    gains: Array,
    tenths: Array,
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
            at = _draw(row, candidates, words, dials, allowance, weights)
        rated[row, CANDIDATE], rated[row, COUNT], rated[row, VALUE] = at, 0, UNFIT
        candidate = candidates[at]
        dial_word = words[candidate.dial_word]
        dial = dials[dial_word.dial]
        is_free = _is_due(dial, allowance) and _is_free(dial_word, allowance)
        if not (is_free or allowance.has_pinned_dial):
            continue

        members = all_members[candidate.start : candidate.end]
        _mark_boards(dial.board, board_log, members, words, scratch)
        _rank_words(candidate, members, words, allowance, gains, weights, scratch)
        own = _dial_value(candidate, dial_word, dial, weights)
        most_words = min(allowance.most_words, scratch.ranked_count)
        for count in range(allowance.least_words, most_words + 1):
            if _pick_words(count, words, allowance, family_taken, scratch) < count:
                continue
            value = _board_value(
                count, candidate.dial_word, words, allowance, tenths, weights, scratch
            )
            if value == UNFIT:
                continue
            if own + value <= rated[row, VALUE]:
                break  # past its best size, a board only gets worse
            if _leaves_out_anagram(count, dial_word.length, members, words, scratch):
                value += LAST_CHOICE
            if own + value > rated[row, VALUE]:
                rated[row, COUNT], rated[row, VALUE] = count, own + value


@inlined
def _draw(
    row: int, candidates: Array, words: Array, dials: Array, allowance: Allowance, weights: Weights
) -> int:
    """Draws a few candidates at random, and returns the place of the most promising."""
    chosen, best = 0, UNFIT - 1
    for draw in range(row * DRAWS, (row + 1) * DRAWS):
        at = _random_number(allowance.random_stream, -1 - draw) % len(candidates)
        promise = _promise(candidates[at], words, dials, allowance, weights)
        if promise > best:
            chosen, best = at, promise
    return chosen


@inlined
def _promise(
    candidate: Record, words: Array, dials: Array, allowance: Allowance, weights: Weights
) -> int:
    """Guesses a candidate's value from its counts alone, without looking at its words."""
    dial_word = words[candidate.dial_word]
    dial = dials[dial_word.dial]
    if not _is_due(dial, allowance):
        return UNFIT
    free = max(candidate.usable_everyday - LOST_BY_REUSE * dial.uses, 0)
    hits = min(free, allowance.most_words)
    left_out, missed = candidate.usable_everyday - hits, candidate.everyday - hits
    value = _dial_value(candidate, dial_word, dial, weights)
    value -= (weights.left_out_score_2 + weights.under_coverage) * left_out
    value -= weights.missed_score_2 * missed
    value -= weights.under_hit_rate * _shortfall(hits, missed, allowance.hit_rate) // 100
    value -= weights.filler * max(allowance.wanted_words - hits, 0)
    return value


@inlined
def _dial_value(candidate: Record, dial_word: Record, dial: Record, weights: Weights) -> int:
    value = weights.first_use if dial.uses == 0 else -weights.each_use * dial.uses
    if candidate.spells_banned:
        value -= weights.spells_banned
    if candidate.spells_kin:
        value -= weights.spells_kin
    rarity = dial_word.score - EASIEST
    value -= weights.rare_dial * rarity * rarity
    value -= weights.common_ending * candidate.common_ending * (1 + 3 * dial.uses)
    return value


@inlined
def _board_value(
    count: int,
    dial_word: int,
    words: Array,
    allowance: Allowance,
    tenths: Array,
    weights: Weights,
    scratch: Record,
) -> int:
    """Says what the `count` words that were just picked are worth together."""
    dial_length, tried = words[dial_word].length, scratch.tried
    value = time = short_words = 0
    hits_1 = hits_2 = with_slot_1 = with_slot_2 = 0  # everyday words of score 1 and of score 2
    lengths = 0  # has a bit for each length of slot
    has_dial = has_theme = False
    for at in range(count):
        word = words[index(scratch.taken[at])]
        score, length = index(word.score), index(word.length)
        value += word.gain
        time += tenths[index(dial_length), length, score, index(word.vowel_first)]
        hits_1 += word.score == EASIEST
        hits_2 += word.score == EVERYDAY
        short_words += word.length == MIN_WORD_LENGTH
        if not lengths >> word.length & 1:
            lengths |= 1 << word.length
            with_slot_1 += tried[EASIEST, length]
            with_slot_2 += tried[EVERYDAY, length]
        has_dial |= scratch.taken[at] == dial_word
        has_theme |= word.role == THEME
    if not has_dial or (allowance.needs_theme and not has_theme):
        return UNFIT

    missed_1, missed_2 = tried[EASIEST, ANY_LENGTH] - hits_1, tried[EVERYDAY, ANY_LENGTH] - hits_2
    left_out_1, left_out_2 = with_slot_1 - hits_1, with_slot_2 - hits_2
    hits, missed, left_out = hits_1 + hits_2, missed_1 + missed_2, left_out_1 + left_out_2
    value -= weights.missed_score_1 * missed_1 + weights.missed_score_2 * missed_2
    value -= weights.left_out_score_1 * left_out_1 + weights.left_out_score_2 * left_out_2
    value -= weights.under_hit_rate * _shortfall(hits, missed, allowance.hit_rate) // 100
    value -= weights.under_coverage * _shortfall(hits, left_out, allowance.coverage) // 100

    if lowest_bit(lengths) > allowance.max_shortest_word:
        value -= weights.no_short_word
    value -= weights.too_many_short * max(100 * short_words - SHORT_SHARE * count, 0) // 100
    if allowance.tenths:
        time += TENTHS_WITH_SLOT * left_out + TENTHS_WITHOUT_SLOT * (missed - left_out)
        miss = 100 * time // allowance.tenths - 100
        value -= weights.missed_difficulty * miss * miss // 10
    over = count - allowance.wanted_words
    value -= (weights.more_words if over > 0 else weights.fewer_words) * over * over
    return value


@inlined
def _shortfall(hits: int, misses: int, aim: int) -> int:
    """Counts the misses, in hundredths, beyond those that an aim of so many percent allows."""
    return max(100 * misses - (100 - aim) * (hits + misses), 0)


@inlined
def _leaves_out_anagram(
    count: int, length: int, members: Array, words: Array, scratch: Record
) -> bool:
    """Says whether an easy word of the whole dial is not taken, and none of its family is."""
    for member in members:
        word = words[index(member)]
        if word.length == length and word.score < HARD:
            at = 0
            while at < count and not _are_kin(word, words[scratch.taken[at]]):
                at += 1
            if at == count:
                return True
    return False


@inlined
def _mark_boards(at: int, board_log: Array, members: Array, words: Array, scratch: Record) -> None:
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
def _rank_words(
    candidate: Record,
    members: Array,
    words: Array,
    allowance: Allowance,
    gains: Array,
    weights: Weights,
    scratch: Record,
) -> None:
    """Sorts the dial's free words into `scratch.ranked`, and counts those that players will try.

    Pinned words come first, and then the dial word, its easy anagrams and a theme word. Those are
    sure of a place. The others follow by their gain, and by what it would cost to leave them out.
    """
    ranked, dial_word = scratch.ranked, words[candidate.dial_word]
    size, sure, has_theme = 0, 0, False
    for length in range(MAX_WORD_LENGTH + 1):
        scratch.tried[EASIEST, length] = scratch.tried[EVERYDAY, length] = 0
    for member in members:
        word = words[index(member)]
        is_whole, is_everyday = word.length == dial_word.length, word.score < HARD
        if is_everyday:
            scratch.tried[index(word.score), index(word.length)] += 1
            scratch.tried[index(word.score), ANY_LENGTH] += 1
        if word.role != PINNED and (
            word.length < candidate.shortest
            or word.role == BARRED
            or (is_whole and word.is_off_dials)
            or not _is_free(word, allowance)
        ):
            continue
        word.gain = _word_gain(word, member, allowance, gains, weights)
        urgency = 0
        if word.role == PINNED:
            urgency = 3
        elif member == candidate.dial_word:
            urgency = 2
        elif is_everyday and is_whole:
            urgency = 1
        if urgency:
            sure += 1
            has_theme |= word.role == THEME
        rank = urgency * SURE + word.gain + _cost_of_leaving_out(word, weights)
        entry, at = rank << 32 | member, size
        while at and ranked[index(at - 1)] < entry:
            ranked[index(at)] = ranked[index(at - 1)]
            at -= 1
        ranked[index(at)] = entry
        size = min(size + 1, MOST_RANKED)
    scratch.ranked_count, scratch.sure_count = size, sure
    if allowance.needs_theme and not has_theme:
        _make_theme_word_sure(dial_word, words, scratch)


@inlined
def _word_gain(
    word: Record, number: int, allowance: Allowance, gains: Array, weights: Weights
) -> int:
    """Says how welcome the word is on this level. For speed, it multiplies by its conditions."""
    gain = gains[index(word.score), index(min(word.uses, gains.shape[1] - 1))]
    gain += weights.four_letters * (word.length == 4) + weights.five_letters * (word.length == 5)
    gain += weights.six_letters * (word.length >= 6) + weights.theme * (word.role == THEME)
    gain -= weights.recent * (allowance.number - word.last < RECENT)
    gain -= weights.shared * count_bits(word.on_boards)
    gain -= weights.unapproved * word.is_unapproved
    gain += _random_number(allowance.random_stream, number) & weights.jitter
    return gain


@inlined
def _cost_of_leaving_out(word: Record, weights: Weights) -> int:
    if word.score >= HARD:
        return 0
    under_aims = weights.under_hit_rate + weights.under_coverage
    if word.score == EASIEST:
        return under_aims + weights.missed_score_1 + weights.left_out_score_1
    return under_aims + weights.missed_score_2 + weights.left_out_score_2


@inlined
def _make_theme_word_sure(dial_word: Record, words: Array, scratch: Record) -> None:
    """Moves the best theme word up among those that are sure of a place."""
    ranked, sure = scratch.ranked, scratch.sure_count
    for at in range(sure, scratch.ranked_count):
        entry = ranked[at]
        word = words[entry & WORD_BITS]
        if word.role == THEME and not _are_kin(word, dial_word):
            for back in range(at, sure, -1):
                ranked[back] = ranked[back - 1]
            ranked[sure] = entry
            scratch.sure_count += 1
            return


@inlined
def _pick_words(
    count: int, words: Array, allowance: Allowance, family_taken: Array, scratch: Record
) -> int:
    """Takes up to `count` ranked words that may share a board, and returns how many."""
    hard_left, hardest_left = count * allowance.hard_share // 100, allowance.most_hardest
    share = allowance.max_shared
    full = 0  # has a bit for each earlier board with which no more words may be shared
    for board in range(scratch.board_count):
        scratch.room[board] = share * (count + scratch.board_sizes[board]) // (100 + share)
        full |= (scratch.room[board] == 0) << board
    taken = 0
    for at in range(scratch.ranked_count):
        word = words[scratch.ranked[at] & WORD_BITS]
        first, second, on_boards = index(word.family), index(word.second_family), word.on_boards
        is_hard, is_hardest = word.score >= HARD, word.score == HARDEST
        is_too_hard = (is_hard & (hard_left <= 0)) | (is_hardest & (hardest_left <= 0))
        has_kin = family_taken[first] | family_taken[second]
        if (is_too_hard | has_kin | (on_boards & full != 0)) and word.role != PINNED:
            continue
        family_taken[first] = family_taken[second] = True
        hard_left -= is_hard
        hardest_left -= is_hardest
        while on_boards:
            board = lowest_bit(on_boards)
            on_boards &= on_boards - 1
            scratch.room[index(board)] -= 1
            full |= (scratch.room[index(board)] <= 0) << board
        scratch.taken[index(taken)] = scratch.ranked[at] & WORD_BITS
        taken += 1
        if taken == count:
            break
    for at in range(taken):
        word = words[index(scratch.taken[at])]
        family_taken[index(word.family)] = family_taken[index(word.second_family)] = False
    return taken


@inlined
def _is_due(dial: Record, allowance: Allowance) -> bool:
    is_rested = allowance.number - dial.last >= allowance.dial_gap
    return is_rested and not dial.held


@inlined
def _is_free(word: Record, allowance: Allowance) -> bool:
    gap = allowance.easy_gap if word.score < HARD else allowance.hard_gap
    is_rested = allowance.number - word.last >= gap
    return is_rested and word.uses < allowance.max_uses and not word.held


@inlined
def _are_kin(word: Record, other: Record) -> bool:
    by_first = (word.family == other.family) | (word.family == other.second_family)
    by_second = (word.second_family == other.family) | (word.second_family == other.second_family)
    return by_first | by_second


@inlined
def _random_number(random_stream: int, item: int) -> int:
    mixed = (np.uint64(random_stream) + np.uint64(item)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed >> np.uint64(33))  # type: ignore[return-value]
