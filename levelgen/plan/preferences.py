"""What the planner prefers. Values are in hundredths of a cell of board area, as the solver counts.

The weights were tuned on whole packs of the shipped languages. Hit rate and coverage pull toward
dials with few words, and toward the same short words again and again. The rest hold that in check.
"""

from functools import cache, lru_cache
from typing import NamedTuple

import numpy as np

from levelgen.model.difficulty import word_searches
from levelgen.model.lexicon import EASIEST, HARDEST
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from levelgen.plan.state import Array

# These three are by score. A word's first use is worth a looser board.
FIRST_USE = (0, 500, 500, 600, 700)
RARITY = (0, 0, 0, 160, 500)  # counts against every use of a hard word, so that most words are easy
DOUBLING = (0, 45, 50, 70, 200)  # counts against each doubling of a word's uses
NEAR_THE_CAP = 400  # is the cost at max_word_uses. It rises with the square, so few words run out
BEAT = 60  # is added for each step of score on the hardest beat, and taken off on the easiest

# A hard or long word that crosses only one other gets too little help, and costs this much.
LOOSE_BY_SCORE = (0, 0, 0, 60, 400)
LOOSE_BY_LENGTH = (0, 0, 0, 0, 0, 40, 1300, 1300, 1300, 1300, 1300, 1300, 1300)

# By a word's length, so many tenths of its letters usually show by the time that it is found.
USUALLY_SHOWN = (0, 0, 0, 6, 9, 14, 20, 23, 25, 27, 29, 31, 33)


class Weights(NamedTuple):
    """The kernel adds the gains and subtracts the costs."""

    # A word gains by its length, since the longer ones are more fun to find.
    four_letters: int = 300
    five_letters: int = 400
    six_letters: int = 350  # or more
    theme: int = 600
    jitter: int = 127  # is a mask for a random gain, so that ties fall at random
    # A word costs this much if it is:
    recent: int = 400  # one that the player still remembers
    shared: int = 20  # on an earlier board of the dial, for each such board
    unapproved: int = 900  # not reviewed, which outweighs a first use

    # An everyday word that fills nothing costs this much:
    missed_score_1: int = 200
    missed_score_2: int = 100
    under_hit_rate: int = 700  # more, if it takes the level under its tier's hit rate
    # It costs more again if it is as long as one of the slots:
    left_out_score_1: int = 900
    left_out_score_2: int = 200
    under_coverage: int = 400  # more, if it takes the level under its tier's coverage

    # A dial gains this much if no level has it yet, and the rest are costs.
    first_use: int = 3400
    each_use: int = 600  # makes the dials wear evenly
    spells_banned: int = 1500  # players who find a slur blame the game, though it is refused
    spells_kin: int = 1000  # players try DRUM first on DRUMROLL, and its family keeps it off
    rare_dial: int = 200  # times the square of the steps that its score is above the easiest
    common_ending: int = 40  # for each thousandth of overuse, and more each time the dial returns

    # A board costs this much:
    no_short_word: int = 20_000  # if it has no word for a first swipe
    too_many_short: int = 500  # for each three-letter word beyond SHORT_SHARE
    missed_difficulty: int = 50  # times a tenth of the square of the miss in percent
    fewer_words: int = 100  # times the square of the words short of what the beat asks for
    more_words: int = 50  # the same for the words over it
    filler: int = 300  # for each place that a hard word must fill, in a first guess at a dial


STRAY = 3  # a board may have this many words more or fewer than its beat asks for
OFFERED_SPARE = 3  # more words for the solver make tighter boards, but are kept from the neighbours
_COUNTED_USES = 4096  # keeps the table small where a tier sets no limit


@lru_cache(maxsize=256)
def word_gains(max_word_uses: int, beat: int) -> Array:
    """Says how welcome a word is, by `[score, uses]`. The last column is for all further uses."""
    uses = np.arange(min(max_word_uses, _COUNTED_USES) + 1)
    # These are sixteenths of log2, in integers, since floating point may differ between machines.
    doublings = np.array([((n + 1) ** 16).bit_length() - 1 for n in uses.tolist()])
    wear = NEAR_THE_CAP * uses**2 // max_word_uses**2
    rows = [
        FIRST_USE[score] * (uses == 0)
        - RARITY[score]
        - DOUBLING[score] * doublings // 16
        - wear
        + BEAT * (score - 2) * (beat - 50) // 50
        for score in range(len(RARITY))
    ]
    return np.array(rows, np.int64)


@cache
def word_tenths() -> Array:
    """Guesses the tenths of a second that a word takes, before the board is laid out.

    The table goes by `[dial length, length, score, vowel first]`. It holds the times of the model
    of a player, with as many letters showing as is usual.
    """
    lengths = MAX_WORD_LENGTH + 1
    tenths = np.zeros((lengths, lengths, HARDEST + 1, 2), np.int64)
    for dial_length, length, score, vowel_first in np.ndindex(tenths.shape):
        if MIN_WORD_LENGTH <= length <= dial_length and score >= EASIEST:
            searches = word_searches(length, score, bool(vowel_first), dial_length)
            shown, part = divmod(USUALLY_SHOWN[length], 10)
            between = (10 - part) * searches[shown].seconds + part * searches[shown + 1].seconds
            tenths[dial_length, length, score, vowel_first] = round(between)
    return tenths
