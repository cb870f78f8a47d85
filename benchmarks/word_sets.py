"""The word sets that the solvers are compared on."""

import random

from levelgen import Project
from levelgen.definitions.workspace import Workspace
from levelgen.project.build import Loader
from levelgen.review.figures import LATE_FROM

LATE_SIZES = (9, 9, 10, 10, 11, 11, 12, 13, 14, 16)
# How much likelier each further letter makes a word. It gives the late levels' mean length.
LENGTH_BIAS = 4.0


def late_level_sets(count: int) -> list[list[str]]:
    """From the default English pack. The search chose these words because they fit tightly."""
    levels = Project().compile("en").levels
    numbers = random.Random(1).sample(list(levels)[LATE_FROM - 1 :], count)
    return [levels[number].board.words for number in numbers]


def random_sets(
    count: int, sizes: tuple[int, ...], dial_lengths: tuple[int, ...]
) -> list[list[str]]:
    """A dial word and some of its words. No solver had a say in choosing them."""
    index = Loader(Workspace.find()).inputs("en").index
    dials = [word for word in index.words if len(word) in dial_lengths]
    luck, sets = random.Random(1), list[list[str]]()
    while len(sets) < count:
        dial, size = luck.choice(dials), sizes[len(sets) % len(sizes)]
        words = [index.words[n] for n in index.spelled_by(dial) if index.words[n] != dial]
        if len(words) >= size - 1:
            words.sort(key=lambda word: luck.expovariate(LENGTH_BIAS ** len(word)))
            sets.append([dial, *words[: size - 1]])
    return sets
