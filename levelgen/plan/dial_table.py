"""The candidates for a level: each is a dial word, and the length of the board's shortest words."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelgen.definitions import Pin, Tier
from levelgen.model.lexicon import HARD
from levelgen.plan.index import Array, WordIndex
from levelgen.plan.state import BARRED, CANDIDATE, PINNED, THEME

LONGEST_SHORTEST = 6  # letters: a board of longer words alone is large and very hard


class DialTable(NamedTuple):
    """`members` has the words of every dial, and `roles` and `off_dials` go by word."""

    candidates: Array
    members: Array
    roles: Array
    off_dials: Array


def dial_words(index: WordIndex, tier: Tier) -> list[int]:
    longest = min(tier.dial_length.most, max(tier.max_board))
    fits = (index.lengths >= tier.dial_length.least) & (index.lengths <= longest)
    fits &= (index.scores >= tier.dial_score.least) & (index.scores <= tier.dial_score.most)
    fits &= ~index.tagged(tier.tags_off_dials | tier.tags_off_boards)
    return list(np.flatnonzero(fits).tolist())


def allowed_words(index: WordIndex, tier: Tier) -> Array:
    """For each word of the index, whether the tier may put it on a board."""
    allowed: Array = (index.scores <= tier.max_score) & (index.lengths >= tier.min_word_length)
    return allowed & ~index.tagged(tier.tags_off_boards)


def make_dial_table(
    index: WordIndex, tier: Tier, dials: Sequence[int], pin: Pin, theme: frozenset[str]
) -> DialTable:
    roles = allowed_words(index, tier).astype(np.int8)
    roles[index.numbers_of(theme)] *= THEME
    roles[index.numbers_of(pin.words)] = PINNED
    names = [index.words[dial] for dial in dials]
    starts, members = index.speller.spelled_by(names)
    owners = np.repeat(np.arange(len(dials)), np.diff(starts))
    lengths, is_usable = index.lengths[members], roles[members] != BARRED

    def count(which: Array) -> Array:
        return np.bincount(owners[which], minlength=len(dials))

    matters = is_usable | (index.scores[members] < HARD)
    each = np.zeros(len(dials), CANDIDATE)
    each["dial_word"], each["banned_words"] = dials, index.banned_spelled_by(names)
    each["end"] = np.cumsum(count(matters))
    each["start"][1:] = each["end"][:-1]

    longest = max(LONGEST_SHORTEST, tier.min_word_length)
    rows = []
    for shortest in range(tier.min_word_length, longest + 1):
        is_long_enough = is_usable & (lengths >= shortest)
        is_able = count(is_long_enough) >= (0 if pin.words else tier.words.least)
        if shortest > tier.min_word_length:
            is_able &= count(is_usable & (lengths == shortest)) > 0
        if theme and not pin.words:
            is_able &= count(is_long_enough & (roles[members] == THEME)) > 0
        each["shortest"] = shortest
        rows.append(each[is_able])
    off_dials = index.tagged(tier.tags_off_dials)
    return DialTable(np.concatenate(rows), members[matters], roles, off_dials)
