"""Holds the model of a player against real times, and looks ahead for walls."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from statistics import StatisticsError, correlation, fmean, median
from typing import NamedTuple

from levelgen.model.difficulty import Play
from levelgen.results.statistics import Tally

FEWEST_FINISHES = 10  # A level's mean time over fewer is mostly luck.
FEWEST_LEVELS = 10
FEW_STARTS = 30
LEVELS_BEFORE = 20  # Players are used to what they met on so many levels.
WALL = 1.4  # times as long as those
USELESS = 0.3  # With a rank correlation below this, the model predicts no wall.


class Fit(NamedTuple):
    """How the model's times compare with the real ones of so many `levels`.

    `ranking` is Spearman's correlation. Real times are `time_scale` times the model's, and real
    hints `hint_scale` times. Half of the scaled times are within the share `error` of the real one.
    """

    levels: int
    ranking: float
    time_scale: float
    hint_scale: float
    error: float


class Wall(NamedTuple):
    """The level should take `times` as long as is usual on the levels before it."""

    number: int
    times: float


def model_fit(plays: Mapping[int, Play], tallies: Mapping[int, Tally]) -> Fit | None:
    """Returns None if too few levels have times. Medians let no odd level move the scale."""
    timed = {n: t for n, t in tallies.items() if t.timed >= FEWEST_FINISHES and t.seconds}
    numbers = [number for number in timed if plays[number].seconds]
    if len(numbers) < FEWEST_LEVELS:
        return None
    expected = [plays[number].seconds for number in numbers]
    real = [timed[number].seconds / timed[number].timed for number in numbers]
    ratios = [seconds / estimate for seconds, estimate in zip(real, expected, strict=True)]
    scale = median(ratios)
    try:
        ranking = correlation(_ranks(expected), _ranks(real))
    except StatisticsError:  # All the times are equal.
        ranking = 0
    hinted = {n: t.hints / t.hinted for n, t in tallies.items() if t.hinted >= FEWEST_FINISHES}
    expected_hints = sum(plays[number].hints for number in hinted)
    has_hints = len(hinted) >= FEWEST_LEVELS and expected_hints > 0
    hint_scale = sum(hinted.values()) / expected_hints if has_hints else 1
    error = median(abs(scale / ratio - 1) for ratio in ratios)
    return Fit(len(numbers), ranking, scale, hint_scale, error)


def likely_walls(
    plays: Mapping[int, Play], tallies: Mapping[int, Tally], fit: Fit | None
) -> list[Wall]:
    """Returns the steep levels after the last one that many have started, in the order of play."""
    reached = [number for number, tally in tallies.items() if tally.starts >= FEW_STARTS]
    if not reached or (fit and fit.ranking < USELESS):
        return []
    walls, front = [], max(reached)
    for number in sorted(n for n in plays if n > front):
        before = [plays[n].seconds for n in range(number - LEVELS_BEFORE, number) if n in plays]
        usual = median(before) if before else 0
        # A peak that the rhythm has shown before is nothing new to a player.
        if usual and plays[number].seconds >= max(WALL * usual, *before):
            walls.append(Wall(number, plays[number].seconds / usual))
    return walls


def _ranks(values: Sequence[float]) -> list[float]:
    """Equal values share the mean of their places."""
    places: dict[float, list[int]] = defaultdict(list)
    for place, value in enumerate(sorted(values)):
        places[value].append(place)
    ranks = {value: fmean(own) for value, own in places.items()}
    return [ranks[value] for value in values]
