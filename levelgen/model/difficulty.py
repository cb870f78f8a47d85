"""A model of a player, which says how long a level takes and where it sticks.

The player always finds the easiest word that is left, and its letters then show in the words that
cross it. The time to find a word is log-normal, as people's times on anagrams are. A player who
has searched for `PATIENCE` seconds takes a hint, which shows one more letter. Each everyday word
that fills nothing wastes a little time.

A level's difficulty is its expected time on another scale. The figures page of the docs
says how the numbers were fitted.
"""

import math
import unicodedata
from functools import cache
from typing import NamedTuple

from levelgen.model.coverage import coverage
from levelgen.model.level import Level
from levelgen.model.lexicon import EASIEST, HARDEST, Lexicon

# These were fitted to people's times by benchmarks/player.py. They are in ln seconds.
FOUR_LETTERS = 1.505  # the median for a four-letter word of score 1 that uses the whole dial
EACH_LETTER = 0.597
EACH_SCORE = 0.188
VOWEL_FIRST = 0.403
SPREAD = 1.008  # the standard deviation, over people and trials

# These are assumed, since the trials have no board.
EACH_SPARE_LETTER = 0.1  # ln seconds for each letter of the dial that the word does not use
SHOWN_LETTER = 0.7  # a letter that shows on the board makes a word this many letters shorter
FASTEST_SWIPE = 1.5  # seconds: no word's median is less
PATIENCE = 45.0  # seconds on one word before a hint
MISS_WITH_SLOT = 2.0  # seconds lost on an everyday word that has a slot's length and fills nothing
MISS_WITHOUT_SLOT = 1.0  # fewer players try a word that no slot invites

HOPELESS = 20.0  # ln seconds: a word of any length is at most this hard, so no number overflows
SECONDS_A_POINT = 2.5  # of difficulty
VOWELS = frozenset("AEIOUÆØŒАЕИОУЫЭЮЯІЄΑΕΗΙΟΥΩ")  # Latin, Cyrillic and Greek, without accents


class Play(NamedTuple):
    """What an average player can expect of a level. The sticking word takes the longest."""

    seconds: float
    hints: float
    sticking_word: str

    @property
    def difficulty(self) -> float:
        return self.seconds / SECONDS_A_POINT


class Search(NamedTuple):
    """The expected cost of finding one word."""

    seconds: float
    hints: float


def play(level: Level, lexicon: Lexicon) -> Play:
    """Plays the level as an average player would."""
    words, masks = level.board.words, level.board.word_masks()
    searches = [_searches_for(word, len(level.dial), lexicon) for word in words]
    # For each word that is left, the cost of finding it with the letters that show now.
    left = {place: by_shown[0] for place, by_shown in enumerate(searches)}
    seconds = hints = longest = 0.0
    sticking_word, shown = "", 0
    while left:
        found = min(left, key=left.__getitem__)
        search = left.pop(found)
        seconds += search.seconds
        hints += search.hints
        if search.seconds > longest:
            longest, sticking_word = search.seconds, words[found]
        shown |= masks[found]
        for place in left:
            if masks[place] & masks[found]:
                left[place] = searches[place][(masks[place] & shown).bit_count()]
    tried = coverage(level, lexicon)
    seconds += MISS_WITH_SLOT * len(tried.left_out) + MISS_WITHOUT_SLOT * len(tried.without_slot)
    return Play(seconds, hints, sticking_word)


def difficulty(level: Level, lexicon: Lexicon) -> float:
    """The one measure of how hard a level is. It is proportional to the expected time."""
    return play(level, lexicon).difficulty


@cache
def word_searches(length: int, score: int, vowel_first: bool, dial_length: int) -> list[Search]:
    """The cost of finding a word with none of its letters showing, then one, and so on to all."""
    unhelped = FOUR_LETTERS + EACH_LETTER * (length - 4) + EACH_SCORE * (score - EASIEST)
    unhelped += EACH_SPARE_LETTER * max(dial_length - length, 0)
    if vowel_first:
        unhelped += VOWEL_FIRST
    searches = [Search(0.0, 0.0)]
    for shown in reversed(range(length)):
        ln_median = max(unhelped - EACH_LETTER * SHOWN_LETTER * shown, math.log(FASTEST_SWIPE))
        searches.insert(0, _search(min(ln_median, HOPELESS), after_hint=searches[0]))
    return searches


@cache
def is_vowel(letter: str) -> bool:
    return unicodedata.normalize("NFD", letter)[:1] in VOWELS


def _searches_for(word: str, dial_length: int, lexicon: Lexicon) -> list[Search]:
    """A word that is not meant for boards counts as the hardest, unless no word has a score."""
    score = lexicon.score(word) or 0
    if score < EASIEST:
        score = HARDEST if lexicon.entries else EASIEST
    return word_searches(len(word), score, is_vowel(word[:1]), dial_length)


def _search(ln_median: float, after_hint: Search) -> Search:
    """The player finds the word in time, or else takes a hint and searches again."""
    limit = (math.log(PATIENCE) - ln_median) / SPREAD
    stuck = 1 - _normal_below(limit)
    # This is the part of a log-normal's mean that comes from the times under the limit.
    in_time = math.exp(ln_median + SPREAD**2 / 2) * _normal_below(limit - SPREAD)
    return Search(in_time + stuck * (PATIENCE + after_hint.seconds), stuck * (1 + after_hint.hints))


def _normal_below(deviations: float) -> float:
    return math.erfc(-deviations / math.sqrt(2)) / 2
