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

from levelgen.definitions import PackRules
from levelgen.model.level import Board, Level
from levelgen.plan.chooser import NO_PIN, LevelOrder, Proposal
from levelgen.plan.diagnosis import dead_end
from levelgen.plan.maker import Maker
from levelgen.plan.pins import holding_for_pins, note_overruled
from levelgen.support.rng import draw

BATCH = 16  # levels solved at once. More would hold back too many words from each other.
# The opening levels have too few words to hold any back for a batch, so each is planned alone.
BATCHES_FROM = 129


class _Started(NamedTuple):
    proposal: Proposal
    board: Callable[[], Board | None]  # waits for its thread, or solves it now


def plan_levels(
    maker: Maker,
    rules: PackRules,
    released: Sequence[Level],
    count: int,
    seed: int,
    jobs: int,
) -> Iterator[Level]:
    """Yields the levels after the released ones, up to level `count`."""
    pool = ThreadPoolExecutor(jobs) if jobs > 1 else None
    try:
        for batch in _batches(count):
            orders = [_order(rules, number, seed) for number in batch]
            is_open = batch[-1] > len(released) and batch[0] >= BATCHES_FROM
            started = _start(maker, rules, orders, pool) if is_open else {}
            for order in orders:
                if order.number <= len(released):
                    level = released[order.number - 1]
                else:
                    level = _settle(maker, rules, order, started.get(order.number))
                    yield level
                maker.history.record(order.number, level)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _order(rules: PackRules, number: int, seed: int) -> LevelOrder:
    random_stream = draw(seed, rules.name, number)
    return LevelOrder(number, rules.tier(number), random_stream, rules.pins.get(number, NO_PIN))


def _batches(count: int) -> Iterator[range]:
    start = 1
    while start <= count:
        stop = min(start + (BATCH if start >= BATCHES_FROM else 1), count + 1)
        yield range(start, stop)
        start = stop


def _start(
    maker: Maker, rules: PackRules, orders: list[LevelOrder], pool: ThreadPoolExecutor | None
) -> dict[int, _Started]:
    started = {}
    with ExitStack() as holds:
        for order in orders:
            if order.pin != NO_PIN:
                continue
            with holding_for_pins(maker, rules, order.number):
                proposal = maker.first_proposal(order)
            if proposal:
                solve = partial(maker.solver.attempt, proposal.request)
                started[order.number] = _Started(
                    proposal, pool.submit(solve).result if pool else solve
                )
                holds.enter_context(maker.chooser.holding(proposal.request.pool, [proposal.dial]))
    return started


def _settle(
    maker: Maker,
    rules: PackRules,
    order: LevelOrder,
    started: _Started | None,
) -> Level:
    """The level that was solved ahead, if it keeps the rules now, or else one made afresh."""
    level = maker.accepted(order, started.proposal, started.board()) if started else None
    if level and maker.looks_good(level.board):
        return maker.finished(level, order)
    return make_or_explain(maker, rules, order)


def make_or_explain(maker: Maker, rules: PackRules, order: LevelOrder) -> Level:
    with holding_for_pins(maker, rules, order.number):
        level = maker.make(order)
        if level is None:
            raise dead_end(maker, rules, order)
    note_overruled(maker, rules, order, level)
    return level
