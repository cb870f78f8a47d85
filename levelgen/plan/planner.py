"""Makes a pack's levels in order, with the boards solved on threads.

Levels are planned in fixed batches, each from the levels before the batch, and the pools within
a batch share no word. So a batch can be solved in any order, and neither the number of threads
nor the place where a build starts or stops changes any level.
"""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from typing import NamedTuple

from levelgen.definitions import Definition
from levelgen.level import Board, Level
from levelgen.plan.chooser import NO_PIN, Brief, Proposal
from levelgen.plan.diagnosis import dead_end
from levelgen.plan.maker import Maker
from levelgen.plan.pins import holding_for_pins, note_overruled
from levelgen.rng import draw

BATCH = 16
# The opening levels have too few words to hold any back for a batch, so each is planned alone.
BATCHES_FROM = 129


class _Started(NamedTuple):
    proposal: Proposal
    board: Callable[[], Board | None]  # waits for its thread, or solves it now


def plan_levels(
    maker: Maker,
    definition: Definition,
    released: Sequence[Level],
    count: int,
    seed: int,
    jobs: int,
) -> Iterator[Level]:
    """Yields the levels after the released ones, up to level `count`."""
    pool = ThreadPoolExecutor(jobs) if jobs > 1 else None
    try:
        for batch in _batches(count):
            briefs = [_brief(definition, number, seed) for number in batch]
            is_open = batch[-1] > len(released) and batch[0] >= BATCHES_FROM
            started = _start(maker, definition, briefs, pool) if is_open else {}
            for brief in briefs:
                if brief.number <= len(released):
                    level = released[brief.number - 1]
                else:
                    level = _settle(maker, definition, brief, started.get(brief.number))
                    yield level
                maker.history.record(brief.number, level)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _brief(definition: Definition, number: int, seed: int) -> Brief:
    luck = draw(seed, definition.language, number)
    return Brief(number, definition.tier(number), luck, definition.pins.get(number, NO_PIN))


def _batches(count: int) -> Iterator[range]:
    start = 1
    while start <= count:
        stop = min(start + (BATCH if start >= BATCHES_FROM else 1), count + 1)
        yield range(start, stop)
        start = stop


def _start(
    maker: Maker, definition: Definition, briefs: list[Brief], pool: ThreadPoolExecutor | None
) -> dict[int, _Started]:
    started = {}
    with ExitStack() as holds:
        for brief in briefs:
            if brief.pin != NO_PIN:
                continue
            with holding_for_pins(maker, definition, brief.number):
                proposal = maker.first_proposal(brief)
            if proposal:
                solve = partial(maker.solver.attempt, proposal.request)
                started[brief.number] = _Started(
                    proposal, pool.submit(solve).result if pool else solve
                )
                holds.enter_context(maker.chooser.holding(proposal.request.pool, [proposal.dial]))
    return started


def _settle(
    maker: Maker,
    definition: Definition,
    brief: Brief,
    started: _Started | None,
) -> Level:
    """The level that was solved ahead, if it keeps the rules now, or else one made afresh."""
    level = maker.accepted(brief, started.proposal, started.board()) if started else None
    if level and maker.looks_good(level.board):
        return maker.finished(level, brief)
    return make_or_explain(maker, definition, brief)


def make_or_explain(maker: Maker, definition: Definition, brief: Brief) -> Level:
    with holding_for_pins(maker, definition, brief.number):
        level = maker.make(brief)
        if level is None:
            raise dead_end(maker, definition, brief)
    note_overruled(maker, definition, brief, level)
    return level
