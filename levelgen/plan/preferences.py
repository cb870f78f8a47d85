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
    """The defaults are for a tier with no coverage aim, where variety and tight boards decide."""

    # A word:
    four_letters: int = 150  # longer words are more fun to find; the solver would pick short ones
    five_letters: int = 240
    six_letters: int = 270  # and more
    recent: int = 0  # against one that a player still remembers
    shared: int = 20  # against each of the dial's earlier boards that has it
    unapproved: int = 900  # more than a first use is worth
    theme: int = 600
    jitter: int = 127  # a mask: ties between dials, and between words, fall at random
    # An easy word that players will try and that fills nothing:
    missed_score_1: int = 0
    missed_score_2: int = 0
    under_aim: int = 0  # for each that takes the level under its tier's coverage
    # A dial:
    first_use: int = 1500  # for one that no level has yet
    each_use: int = 500  # against each earlier use, so that the dials wear evenly
    spells_banned: int = 700  # players who find a slur blame the game, though it is refused
    spare_word: int = 120  # for each word beyond the board's: a choice makes a tighter board
    spare_words: int = 6  # past this many, a richer dial is better saved for a larger board
    richness: int = 10  # against each of its words
    # A level:
    missed_difficulty: int = 30  # times a tenth of the square of the miss in percent
    fewer_words: int = 0  # times the square of the words short of what the beat asks for
    more_words: int = 0  # the same for words over it
    stray: int = 0  # how many words short or over it may be
    # What the solver is offered:
    offered_spare: int = 14  # more make tighter boards, but hold more back from the neighbours


FOR_VARIETY = Weights()
FOR_COVERAGE = Weights(
    four_letters=100,
    five_letters=120,
    six_letters=100,
    recent=200,
    missed_score_1=2000,
    missed_score_2=400,
    under_aim=400,
    first_use=2000,
    each_use=300,
    spare_word=0,
    richness=0,
    missed_difficulty=15,
    fewer_words=200,
    more_words=100,
    stray=2,
    offered_spare=3,
)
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
