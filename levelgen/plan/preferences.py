"""What the planner prefers, in hundredths of a cell of board area, as the solver counts."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from levelgen.words.index import Array

# By score. A word's first use is worth a looser board, but less so for a word few players know.
FIRST_USE = (0, 500, 500, 350, 100)
RARITY = (0, 0, 0, 160, 500)  # against every use of a hard word, so that most words are easy
# Each doubling of a word's uses costs this much: familiar words bear repeating best.
DOUBLING = (0, 45, 50, 70, 200)
NEAR_THE_CAP = 400  # at max_word_uses, rising with the square, so that few words run out
BEAT = 60  # for each step of score: the hardest beat adds this, and the easiest takes it off
# Longer words are more fun to find, up to six letters; the solver alone would pick short ones.
BY_LENGTH = np.array([0, 0, 0, 0, 150, 240, 270, 270, 270, 270, 270, 270, 270], np.int64)

# The cost of crossing only one word: a hard or long word then gets too little help.
LOOSE_BY_SCORE = (0, 0, 0, 60, 400)
LOOSE_BY_LENGTH = (0, 0, 0, 0, 0, 40, 200, 300, 300, 300, 300, 300, 300)


class DialWeights(NamedTuple):
    first_use: int = 1500  # for a dial that no level has yet
    each_use: int = 500  # against each earlier use, so that the dials wear evenly
    spare_word: int = 120  # for each word beyond the board's: a choice makes a tighter board
    spare_words: int = 6  # past this many, a richer dial is better saved for a larger board
    richness: int = 10  # against each further word
    spare_to_return: int = 3  # words, and one more for each use
    missing_spare: int = 900  # for each of those that it lacks: such a dial often has no board
    missed_difficulty: int = 3  # times the square of the miss in percent
    jitter: int = 127  # a mask: ties between dials, and between words, fall at random


DIAL_WEIGHTS = DialWeights()
_COUNTED_USES = 4096  # keeps the table small where a tier sets no limit


@lru_cache(maxsize=256)
def word_gains(max_word_uses: int, beat: int) -> Array:
    """`[score, uses]`: how welcome a word is. The last column stands for all further uses."""
    uses = np.arange(min(max_word_uses, _COUNTED_USES) + 1)
    # Sixteenths of log2, in integers: floating point may differ between machines.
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
