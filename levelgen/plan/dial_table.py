"""The dials that a tier may use, each with the words that it may put on the board."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from levelgen.definitions import Tier
from levelgen.words.index import Array, WordIndex


class DialTable(NamedTuple):
    """Dial word `dial_words[i]` spells `members[starts[i]:starts[i + 1]]`, its own family apart."""

    dial_words: Array
    starts: Array
    members: Array


def dial_words(index: WordIndex, tier: Tier) -> list[int]:
    longest = min(tier.dial_length.most, max(tier.max_board))
    fits = (index.lengths >= tier.dial_length.least) & (index.lengths <= longest)
    fits &= (index.scores >= tier.dial_score.least) & (index.scores <= tier.dial_score.most)
    return list(np.flatnonzero(fits).tolist())


def allowed_words(index: WordIndex, tier: Tier) -> Array:
    """For each word of the index, whether the tier may put it on a board."""
    allowed: Array = (index.scores <= tier.max_score) & (index.lengths >= tier.min_word_length)
    return allowed


def make_dial_table(
    index: WordIndex, tier: Tier, dials: Iterable[int], fewest: int = 0
) -> DialTable:
    """Leaves out the dials that have under `fewest` words, their own included."""
    allowed = allowed_words(index, tier)
    kept, lists = [], [np.empty(0, np.int32)]
    for dial in dials:
        spelled = index.spelled_by(index.words[dial])
        if len(spelled) >= fewest:
            usable = spelled[allowed[spelled] & (index.families[spelled] != index.families[dial])]
            if len(usable) + 1 >= fewest:
                kept.append(dial)
                lists.append(usable)
    starts = np.cumsum([len(words) for words in lists], dtype=np.int64)
    return DialTable(np.array(kept, np.int64), starts, np.concatenate(lists))
