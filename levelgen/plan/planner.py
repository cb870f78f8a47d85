"""Makes a pack's levels in order, with the boards solved on threads.

Levels are planned in fixed batches, each from the levels before the batch and the words promised
to the batch's earlier levels. So a batch can be solved in any order, and neither the number of
threads nor the place where a build starts or stops changes any level.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import count, islice
from typing import NamedTuple

from levelgen.definitions import PackRules, Span
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Board, Level
from levelgen.plan.diagnosis import dead_end
from levelgen.plan.maker import OPENING_LEVELS, Maker
from levelgen.plan.order import NO_PIN, LevelOrder
from levelgen.plan.pins import holding_for_pins, note_overruled
from levelgen.plan.proposal import Proposal
from levelgen.support.rng import draw

BEAT_FOR_A_MISS = 150  # how far the beat moves for a miss as large as the aim itself
TRIES_FOR_A_PIN = 16
NEAR_ENOUGH = 0.03  # of the aim: no player tells such levels apart

BATCH = 64  # levels solved at once. The threads run dry at the end of each batch.


class _Started(NamedTuple):
    """A level of the batch whose words are chosen, and whose board may still be on its way."""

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
    # Proving a board the smallest changes no word, so the next levels need not wait for it.
    waiting: deque[Future[Level] | Level] = deque()
    try:
        for order, level in _levels(maker, rules, released, count, seed, pool):
            if pool and order.tier.prove_smallest:
                waiting.append(pool.submit(maker.finished, level, order))
            else:
                waiting.append(maker.finished(level, order))
            while waiting and (isinstance(waiting[0], Level) or waiting[0].done()):
                yield _result(waiting.popleft())
        yield from map(_result, waiting)
    finally:
        if pool:
            pool.shutdown(cancel_futures=True)


def _result(level: Future[Level] | Level) -> Level:
    return level if isinstance(level, Level) else level.result()


def _levels(
    maker: Maker,
    rules: PackRules,
    released: Sequence[Level],
    count: int,
    seed: int,
    pool: ThreadPoolExecutor | None,
) -> Iterator[tuple[LevelOrder, Level]]:
    """Yields each new level with its order. Released levels only go into the history."""
    new = range(len(released) + 1, count + 1)
    for batch in _batches(count):
        orders = {n: LevelOrder.of(rules, n, draw(seed, rules.name, n)) for n in batch}
        started = {}
        if len(batch) > 1 and batch[-1] >= new.start:
            started = _start(maker, rules, list(orders.values()), new, pool)
        for number in range(batch.start, min(batch.stop, new.stop)):
            own = started.pop(number, None)
            if number in new:
                level = _settle(maker, rules, orders[number], own, started)
                yield orders[number], level
            else:
                level = released[number - 1]
            maker.history.record(number, level)


def _batches(count: int) -> Iterator[range]:
    """Yields the batches. Each opening level is a batch of its own, since its words are scarce."""
    start = 1
    while start <= count:
        batch = range(start, start + (BATCH if start > OPENING_LEVELS else 1))
        yield batch
        start = batch.stop


def _start(
    maker: Maker,
    rules: PackRules,
    orders: list[LevelOrder],
    new: range,
    pool: ThreadPoolExecutor | None,
) -> dict[int, _Started]:
    """Chooses the words of every level in the batch, and starts solving those that are `new`.

    The other levels are planned too, so that a new level does not depend on where a build starts.
    """
    started = {}
    with maker.history.looking_ahead(), ExitStack() as holds:
        for order in orders:
            if order.pin != NO_PIN:
                continue
            with holding_for_pins(maker, rules, order.number):
                proposal = maker.first_proposal(order)
            if proposal:
                solve = partial(maker.lay_out, order, proposal)
                board = pool.submit(solve).result if pool and order.number in new else solve
                started[order.number] = _Started(proposal, board)
                maker.history.promise(order.number, proposal.request.pool)
                holds.enter_context(maker.chooser.holding((), [proposal.dial]))
    return started


def _settle(
    maker: Maker,
    rules: PackRules,
    order: LevelOrder,
    started: _Started | None,
    later: dict[int, _Started],
) -> Level:
    """Takes the level that was solved ahead if it still keeps the rules, or else makes another."""
    level = maker.accepted(order, started.proposal, started.board()) if started else None
    if level and maker.looks_good(level.board):
        return level
    if started:
        # Taking a word from a later level would undo that level's board too.
        words = []
        for number, (proposal, _) in later.items():
            tier, ahead = rules.tier(number), number - order.number
            for word in proposal.request.pool:
                if ahead < tier.gap(maker.index.lexicon.by_word[word].score):
                    words.append(word)
        dials = [proposal.dial for proposal, _ in (started, *later.values())]
        with maker.chooser.holding(words, dials), holding_for_pins(maker, rules, order.number):
            level = maker.quick_search(order) or level
    return level or _make(maker, rules, order)


def make_or_explain(maker: Maker, rules: PackRules, order: LevelOrder) -> Level:
    """Makes one finished level, or raises the error that says which rule stops it."""
    return maker.finished(_make(maker, rules, order), order)


def _make(maker: Maker, rules: PackRules, order: LevelOrder) -> Level:
    with holding_for_pins(maker, rules, order.number):
        level = None
        if order.pin.difficulty:
            level = nearest_level(maker, order, order.pin.difficulty)
        level = level or maker.make(order)
        if level is None:
            raise dead_end(maker, rules, order)
    note_overruled(maker, rules, order, level)
    return level


def nearest_level(maker: Maker, order: LevelOrder, aim: float) -> Level | None:
    """Makes a few levels, and returns the one whose difficulty is nearest to the aim."""
    tried: list[tuple[float, Level]] = []
    for level in filter(None, islice(aimed_levels(maker, order, aim), TRIES_FOR_A_PIN)):
        miss = abs(difficulty(level, maker.index.lexicon) / aim - 1)
        tried.append((miss, level))
        if miss <= NEAR_ENOUGH:
            break
    return min(tried, key=lambda pair: pair[0])[1] if tried else None


def aimed_levels(maker: Maker, order: LevelOrder, aim: float) -> Iterator[Level | None]:
    """Yields tries at a level of this difficulty without end, or None for a try that fails.

    After each try, the beat moves to correct its miss.
    """
    beat, whole_aim = order.beat, max(round(aim), 1)
    for attempt in count():
        tier = replace(order.tier, difficulty=Span(whole_aim, whole_aim), rhythm=(beat,))
        stream = draw(order.random_stream, attempt)
        with maker.chooser.holding(order.pin.exclude):
            level = maker.quick_search(
                replace(order, tier=tier, random_stream=stream, difficulty_first=True)
            )
        if level:
            miss = difficulty(level, maker.index.lexicon) / aim - 1
            beat = min(max(beat - round(BEAT_FOR_A_MISS * miss), 0), 100)
        yield level
