"""Makes levels near a difficulty, by trying and correcting the beat and the number of words."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count, islice

from levelgen.definitions import Span
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level
from levelgen.plan.maker import Maker
from levelgen.plan.order import LevelOrder
from levelgen.support.rng import draw

BEAT_FOR_A_MISS = 150  # how far the beat moves for a miss as large as the aim itself
TRIES_FOR_A_PIN = 16
NEAR_ENOUGH = 0.03  # of the aim: no player tells such levels apart


def aimed_levels(maker: Maker, order: LevelOrder, aim: float) -> Iterator[Level | None]:
    """One try after another, without end. None is a try that gave no level."""
    beat, aims = order.beat, Span(max(round(aim), 1), max(round(aim), 1))
    for attempt in count():
        tier = replace(order.tier, difficulty=aims, rhythm=(beat,))
        stream = draw(order.random_stream, attempt)
        with maker.chooser.holding(order.pin.exclude):
            level = maker.quick_search(replace(order, tier=tier, random_stream=stream))
        if level:
            miss = difficulty(level, maker.index.lexicon.score) / aim - 1
            beat = min(max(beat - round(BEAT_FOR_A_MISS * miss), 0), 100)
        yield level


def nearest_level(maker: Maker, order: LevelOrder, aim: float) -> Level | None:
    """The level of a few tries that is nearest to the aim."""
    tried: list[tuple[float, Level]] = []
    for level in filter(None, islice(aimed_levels(maker, order, aim), TRIES_FOR_A_PIN)):
        tried.append((abs(difficulty(level, maker.index.lexicon.score) / aim - 1), level))
        if tried[-1][0] <= NEAR_ENOUGH:
            break
    return min(tried, key=lambda pair: pair[0])[1] if tried else None
