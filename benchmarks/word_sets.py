"""Word sets like the late levels', drawn at random: no solver had a say in choosing them."""

import random

from levelgen.inputs import Inputs
from levelgen.workspace import Workspace

LATE_SIZES = (9, 9, 10, 10, 11, 11, 12, 13, 14, 16)
# How much likelier each further letter makes a word. It gives the late levels' mean length.
LENGTH_BIAS = 4.0


def word_sets(count: int, sizes: tuple[int, ...], dial_lengths: tuple[int, ...]) -> list[list[str]]:
    index = Inputs.load(Workspace.find(), "en").index
    dials = [word for word in index.words if len(word) in dial_lengths]
    luck, sets = random.Random(1), list[list[str]]()
    while len(sets) < count:
        dial, size = luck.choice(dials), sizes[len(sets) % len(sizes)]
        words = [index.words[n] for n in index.spelled_by(dial) if index.words[n] != dial]
        if len(words) >= size - 1:
            words.sort(key=lambda word: luck.expovariate(LENGTH_BIAS ** len(word)))
            sets.append([dial, *words[: size - 1]])
    return sets
