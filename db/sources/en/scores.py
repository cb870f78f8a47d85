"""The draft score of a headword, which the verdicts then correct."""

import math

CORPUS_BILLIONS = 0.051
# Score: the least Zipf frequency that earns it in each SCOWL size class.
CUTS = {
    1: {10: 4.3, 20: 4.1, 35: 4.1},
    2: {10: 0.0, 20: 2.7, 35: 3.0, 40: 3.2},
    3: {20: 0.0, 35: 2.0, 40: 2.2, 50: 2.7},
    4: {35: 0.0, 40: 1.5, 50: 2.0, 55: 2.3, 60: 2.3},
}


def draft_score(size_class: int, count: int) -> int:
    """`count` is the spoken count of the headword and its regular forms."""
    zipf = math.log10((count + 1) / CORPUS_BILLIONS)
    earned = (score for score, cuts in CUTS.items() if zipf >= cuts.get(size_class, math.inf))
    return next(earned, 0)
