"""What the planner prefers, in hundredths of a cell of board area, as the solver counts."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from levelgen.plan.state import Array

# By score. A word's first use is worth a looser board, but less so for a word few players know.
FIRST_USE = (0, 500, 500, 350, 100)
RARITY = (0, 0, 0, 160, 500)  # against every use of a hard word, so that most words are easy
# Each doubling of a word's uses costs this much: familiar words bear repeating best.
DOUBLING = (0, 45, 50, 70, 200)
NEAR_THE_CAP = 400  # at max_word_uses, rising with the square, so that few words run out
BEAT = 60  # for each step of score: the hardest beat adds this, and the easiest takes it off

# The cost of crossing only one word: a hard or long word then gets too little help.
LOOSE_BY_SCORE = (0, 0, 0, 60, 400)
LOOSE_BY_LENGTH = (0, 0, 0, 0, 0, 40, 200, 300, 300, 300, 300, 300, 300)


class Weights(NamedTuple):
    # A word:
    four_letters: int = 100  # longer words are more fun to find; the solver would pick short ones
    five_letters: int = 120
    six_letters: int = 100  # and more
    recent: int = 200  # against one that a player still remembers
    shared: int = 20  # against each of the dial's earlier boards that has it
    unapproved: int = 900  # more than a first use is worth
    theme: int = 600
    jitter: int = 127  # a mask: ties between dials, and between words, fall at random
    # An easy word that players will try and that fills nothing:
    missed_score_1: int = 2000
    missed_score_2: int = 400
    under_aim: int = 400  # for each that takes the level under its tier's coverage
    # A dial:
    first_use: int = 2000  # for one that no level has yet
    each_use: int = 300  # against each earlier use, so that the dials wear evenly
    spells_banned: int = 700  # players who find a slur blame the game, though it is refused
    # A level:
    missed_difficulty: int = 15  # times a tenth of the square of the miss in percent
    fewer_words: int = 200  # times the square of the words short of what the beat asks for
    more_words: int = 100  # the same for words over it
    stray: int = 2  # how many words short or over it may be
    # What the solver is offered:
    offered_spare: int = 3  # more make tighter boards, but hold more back from the neighbours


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
