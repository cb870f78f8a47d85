"""The candidates for a tier's levels.

A candidate is a dial word, together with the length of the board's shortest words. A dial that
spells too many everyday words may do without the shortest, so that no slot invites them.
"""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from levelgen.definitions import Pin, Tier
from levelgen.model.lexicon import HARD
from levelgen.plan.index import Array, WordIndex
from levelgen.plan.state import BARRED, CANDIDATE, PINNED, THEME

ENDING = 3  # letters
USUAL_ENDING = 20  # thousandths of the dial words: an ending that more of them have is overused


class DialTable(NamedTuple):
    """`members` holds the words of every dial, one dial after another.

    `roles` and `off_dials` have a row for each word of the index.
    """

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
    """Says for each word of the index whether the tier may put it on a board."""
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
        """Counts each dial's members among these."""
        return np.bincount(owners[which], minlength=len(dials))

    is_everyday = index.scores[members] < HARD
    matters = is_usable | is_everyday
    each = np.zeros(len(dials), CANDIDATE)
    each["dial_word"] = dials
    each["spells_banned"] = index.banned_spelled_by(names) > 0
    is_kin = _are_kin(index, each["dial_word"][owners], members)
    each["spells_kin"] = count(is_everyday & is_kin) > 0
    each["everyday"] = count(is_everyday)
    each["common_ending"] = _overuse_of_endings(names)
    each["end"] = np.cumsum(count(matters))
    each["start"][1:] = each["end"][:-1]

    longest = max(tier.max_shortest_word, tier.min_word_length)
    rows = []
    for shortest in range(tier.min_word_length, longest + 1):
        is_long_enough = is_usable & (lengths >= shortest)
        is_able = count(is_long_enough) >= (0 if pin.words else tier.words.least)
        if shortest > tier.min_word_length:
            is_able &= count(is_usable & (lengths == shortest)) > 0
        if theme and not pin.words:
            is_able &= count(is_long_enough & (roles[members] == THEME)) > 0
        each["shortest"] = shortest
        each["usable_everyday"] = count(is_long_enough & is_everyday)
        rows.append(each[is_able])
    off_dials = index.tagged(tier.tags_off_dials)
    return DialTable(np.concatenate(rows), members[matters], roles, off_dials)


def _are_kin(index: WordIndex, words: Array, others: Array) -> Array:
    """Says for each pair of words whether they are two different words of one family."""
    are_kin: Array = np.zeros(len(words), np.bool_)
    for half in index.families.T:
        for other_half in index.families.T:
            are_kin |= half[words] == other_half[others]
    are_kin &= words != others
    return are_kin


def _overuse_of_endings(dials: Sequence[str]) -> list[int]:
    """Says for each dial word by how many thousandths its ending is too common among them all.

    A player who has met -ING or the Turkish -MAK often enough sees it in the dial at once, and
    such a word is no pleasure to find.
    """
    endings = Counter(dial[-ENDING:] for dial in dials)
    shares = (1000 * (endings[dial[-ENDING:]] - 1) // len(dials) for dial in dials)
    return [max(share - USUAL_ENDING, 0) for share in shares]
