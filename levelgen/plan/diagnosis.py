"""Explains rules that the words cannot meet: which levels, which rule, what would work."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from levelgen.definitions import PackRules, Span, Tier
from levelgen.layout.solver import Solver
from levelgen.model.lexicon import EASIEST, HARDEST
from levelgen.model.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH, BoardLimit
from levelgen.plan.dial_table import allowed_words, dial_words
from levelgen.plan.index import Array, WordIndex
from levelgen.plan.maker import Maker
from levelgen.plan.order import NO_PIN, LevelOrder
from levelgen.support.errors import LevelgenError

DIALS_AT_ONCE = 512  # counting mostly stops after a few hundred
PROBING_EFFORT = 0.1  # dozens of rules are tried, and any board at all answers each

Steps = Sequence[tuple[str, Tier]]  # each has the advice to give, and the tier that would follow it


def check_tiers(rules: PackRules, index: WordIndex, numbers: range) -> None:
    """Finds, before any level is made, the tiers that cannot be filled in any order."""
    faults = []
    for tier in rules.tiers:
        own = range(max(tier.levels.least, numbers.start), min(tier.levels.most + 1, numbers.stop))
        count = len(own) - sum(n in own and bool(pin.dial) for n, pin in rules.pins.items())
        if count and (fault := _shortage(index, tier, count)):
            faults.append(f"{rules.path}: {tier.label}: {fault}")
    if faults:
        raise LevelgenError("\n".join(faults))


def _shortage(index: WordIndex, tier: Tier, levels: int) -> str | None:
    """Says why the words cannot fill so many levels of the tier, if they cannot."""
    needed = max(1, min(levels, tier.dial_gap))
    able, most = _able_dials(index, tier, needed)
    kind = f"{tier.dial_length}-letter dial of score {tier.dial_score}"
    fewest = tier.words.least
    if able < needed:
        ways = []
        for steps in _looser_dial_rules(tier):
            for advice, looser in steps:
                if _able_dials(index, looser, needed)[0] >= needed:
                    ways.append(advice)
                    break
        if not most:
            fault = f"there is no {kind}"
        elif not able:
            fault = f"no {kind} spells {fewest} words (the most is {most})"
        else:
            fault = (
                f"{levels} levels with dial_gap {tier.dial_gap} need {needed} different dials, "
                f"and the number of {kind.replace('dial', 'dials')} with {fewest} words is {able}"
            )
            ways.append(f"make the tier shorter or lower dial_gap to {able}")
        return f"{fault}.\n{_advice(ways)}"
    supply = int(np.count_nonzero(index.scores <= tier.max_score))
    if supply * tier.max_word_uses < levels * fewest:
        return (
            f"{levels} levels of {fewest} words cannot come from {supply} words with "
            f"max_word_uses {tier.max_word_uses}.\n"
            f"Raise max_word_uses well above {levels * fewest // supply}, or add words."
        )
    return None


def _able_dials(index: WordIndex, tier: Tier, enough: int) -> tuple[int, int]:
    """Counts the dials that spell as many words as the tier needs, stopping at `enough`.

    It also returns the most words that any of the dials spells.
    """
    allowed = allowed_words(index, tier)
    able, most = set(), 0
    for dial, spelled in _with_their_words(index, dial_words(index, tier)):
        words = len(set(index.families[spelled[allowed[spelled]], 0].tolist()))
        most = max(most, words)
        if words >= tier.words.least:
            able.add(index.dials[dial])
            if len(able) >= enough:
                break
    return len(able), most


def _with_their_words(index: WordIndex, dials: list[int]) -> Iterator[tuple[int, Array]]:
    for first in range(0, len(dials), DIALS_AT_ONCE):
        some = dials[first : first + DIALS_AT_ONCE]
        starts, words = index.speller.spelled_by([index.words[dial] for dial in some])
        yield from zip(some, np.split(words, starts[1:-1]), strict=True)


def _looser_dial_rules(tier: Tier) -> Iterator[Steps]:
    """Yields the looser settings of each rule on what a dial may spell, nearest first."""
    yield [
        (f"lower the minimum number of words to {n}", replace(tier, words=Span(n, tier.words.most)))
        for n in range(tier.words.least - 1, 1, -1)
    ]
    # If the tier's dials start at the easiest score, only a harder score can help.
    first_score = tier.dial_score.most
    if tier.dial_score.least == EASIEST:
        first_score += 1
    yield [
        (
            f"allow score {score} in dial_score and max_score",
            replace(tier, dial_score=Span(EASIEST, score), max_score=max(score, tier.max_score)),
        )
        for score in range(first_score, HARDEST + 1)
    ]
    yield [
        (f"lower min_word_length to {n}", replace(tier, min_word_length=n))
        for n in range(tier.min_word_length - 1, MIN_WORD_LENGTH - 1, -1)
    ]
    if tier.tags_off_dials:
        yield [("empty tags_off_dials", replace(tier, tags_off_dials=frozenset()))]
    if tier.tags_off_boards:
        yield [("empty tags_off_boards", replace(tier, tags_off_boards=frozenset()))]
    least, most = tier.dial_length
    spans = [Span(least, n) for n in range(most + 1, MAX_WORD_LENGTH + 1)]
    yield [(f"allow dial_length {span}", replace(tier, dial_length=span)) for span in spans]
    spans = [Span(n, most) for n in range(least - 1, tier.min_word_length - 1, -1)]
    yield [(f"allow dial_length {span}", replace(tier, dial_length=span)) for span in spans]


def _looser_rules(tier: Tier) -> Iterator[Steps]:
    def steps(verb: str, rule: str, values: Sequence[Any]) -> Steps:
        return [(f"{verb} {rule} to {value}", replace(tier, **{rule: value})) for value in values]

    def lower(value: int) -> list[int]:
        return sorted({value * tenths // 10 for tenths in range(10)} - {value}, reverse=True)

    yield steps("lower", "word_gap", lower(tier.word_gap))
    yield steps("lower", "hard_word_gap", lower(tier.hard_word_gap))
    yield steps("lower", "dial_gap", lower(tier.dial_gap))
    yield steps("raise", "max_word_uses", [tier.max_word_uses * n for n in (2, 4, 16, 256)])
    yield steps("raise", "max_shared", [n for n in (50, 60, 75, 90, 100) if n > tier.max_shared])
    yield steps("lower", "min_easy_share", lower(tier.min_easy_share))
    yield steps("raise", "max_score_4_words", [tier.max_score_4_words + n for n in (1, 2, 4)])
    yield from _looser_dial_rules(tier)


def dead_end(maker: Maker, rules: PackRules, order: LevelOrder) -> LevelgenError:
    """Tries each rule looser, one at a time, to see which of them stops this level."""
    solver, maker.solver = maker.solver, Solver(effort=PROBING_EFFORT)
    choices = [
        [(advice, replace(order, tier=tier)) for advice, tier in steps]
        for steps in _looser_rules(order.tier)
    ]
    ways = []
    with maker.chooser.holding(order.pin.exclude):
        for steps in [*choices, _larger_boards(order, rules.limit)]:
            if steps and maker.search(steps[-1][1]):
                first = bisect_left(steps, True, key=lambda step: bool(maker.search(step[1])))
                ways.append(steps[first][0])
    if order.pin.exclude and maker.search(order):
        ways.append("exclude fewer words")
    maker.solver = solver

    tier, pin = order.tier, order.pin
    board = f"no board of {tier.words} words within {order.max_board}"
    if pin == NO_PIN:
        return LevelgenError(
            f"{rules.path}: {tier.label}: {board} keeps every rule at level {order.number}, "
            f"after the words and dials that the other levels use.\n{_advice(ways)}"
        )
    wanted = f" holds {', '.join(pin.words)} and" if pin.words else ""
    return LevelgenError(
        f"{rules.path}: pin for level {order.number}: {board}{wanted} keeps the rules of "
        f"{tier.label} (dial_length {tier.dial_length}, max_score {tier.max_score}).\n"
        + _advice([*ways, "change the pin's words", "draw the board"])
    )


def _larger_boards(order: LevelOrder, limit: BoardLimit) -> list[tuple[str, LevelOrder]]:
    width, height = order.max_board
    sizes = {BoardLimit(width + n, height + n).within(limit) for n in range(1, max(limit))}
    return [
        (
            f"raise max_board to {list(size)}",
            replace(order, pin=replace(order.pin, max_board=size))
            if order.pin.max_board
            else replace(order, tier=replace(order.tier, max_board=size)),
        )
        for size in sorted(sizes - {order.max_board})
    ]


def _advice(ways: list[str]) -> str:
    text = ", or ".join(ways) or "no one looser rule is enough: loosen several, or add words"
    return f"{text[0].upper()}{text[1:]}."
