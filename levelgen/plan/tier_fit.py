"""Fits tiers to a new list of words: plans the levels, and loosens each tier that gets stuck."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, NamedTuple

from levelgen.definitions import PackRules, Span, Tier
from levelgen.layout.solver import Solver
from levelgen.model.level import Level
from levelgen.model.lexicon import HARDEST
from levelgen.plan.diagnosis import check_tiers
from levelgen.plan.index import WordIndex
from levelgen.plan.maker import Maker
from levelgen.plan.planner import plan_levels
from levelgen.support.errors import LevelgenError
from levelgen.support.progress import Progress

# After so many rounds of loosening, a tier is no longer the kind of level that it was meant to be.
MAX_ROUNDS = 2
FEWEST_WORDS = 2

Changes = Mapping[str, Any]


class Fit(NamedTuple):
    """The changes that a language needs to the shared tiers, and the last level that it reaches.

    Each of `tiers` holds its `levels` and the rules that differ. `last_level` may be 0.
    """

    tiers: list[Changes]
    last_level: int


def fit_tiers(
    rules_of: Callable[[Fit], PackRules],
    index: WordIndex,
    count: int,
    seed: int,
    jobs: int,
    progress: Progress,
) -> Fit:
    """Finds rules under which `count` levels can be made, or as many as the words allow."""
    solver, fit = Solver(), Fit([], count)
    solver.prepare(progress)
    levels: list[Level] = []

    def furthest(fit: Fit, tier: Tier) -> list[Level]:
        """Makes the tier's levels until it ends or gets stuck."""
        rules, first = rules_of(fit), tier.levels.least
        # Proving a board the smallest takes long, and changes no word.
        rules = replace(rules, tiers=tuple(replace(t, prove_smallest=False) for t in rules.tiers))
        made: list[Level] = []
        with suppress(LevelgenError):
            check_tiers(rules, index, range(first, first + 1))
            maker = Maker(index, solver, Progress())
            for level in plan_levels(maker, rules, levels, tier.levels.most, seed, jobs):
                made.append(level)
        return made

    with progress.stage("fitting tiers", count):
        for tier in rules_of(fit).tiers:
            size = tier.levels.most - len(levels)
            best, best_fit = furthest(fit, tier), fit
            for changes in _loosened(tier):
                if len(best) == size:
                    break
                trial = Fit([*fit.tiers, changes], count)
                if len(made := furthest(trial, tier)) > len(best):
                    best, best_fit = made, trial
            fit = best_fit
            levels += best
            progress.advance(len(best))
            if len(best) < size:
                break
    return Fit(fit.tiers, len(levels))


def _loosened(tier: Tier) -> Iterator[Changes]:
    """Yields ever looser changes to the tier. Those that a player notices least come first."""
    loose, last = tier, None
    for _ in range(MAX_ROUNDS):
        for step in (_fewer_words, _more_lengths, _harder_words):
            loose = step(loose)
            changes = {k: value for k, value in vars(loose).items() if value != getattr(tier, k)}
            if changes and changes != last:
                yield {"levels": tier.levels} | changes
            last = changes


def _fewer_words(tier: Tier) -> Tier:
    return replace(tier, words=Span(max(tier.words.least - 1, FEWEST_WORDS), tier.words.most))


def _more_lengths(tier: Tier) -> Tier:
    """Short dials lack words and long ones are few, so both ends move towards six letters."""
    least, most = tier.dial_length
    length = Span(least, most + 1) if most < 6 else Span(least - 1, most)
    return replace(tier, dial_length=length)


def _harder_words(tier: Tier) -> Tier:
    score = min(tier.dial_score.most + 1, HARDEST)
    dial_score = Span(tier.dial_score.least, score)
    return replace(tier, dial_score=dial_score, max_score=max(tier.max_score, score))
