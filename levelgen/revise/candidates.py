"""Other levels for one place in a pack, and what the pack's rules say against a level there."""

from collections.abc import Generator, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from itertools import count, islice

from levelgen.definitions import Span
from levelgen.layout.solver import Solver
from levelgen.model.coverage import coverage
from levelgen.model.difficulty import difficulty
from levelgen.model.level import Level, fingerprint
from levelgen.model.level_edits import Aim, Candidate
from levelgen.plan.inputs import Inputs
from levelgen.plan.order import LevelOrder
from levelgen.plan.pins import check_pins, holding_for_pins
from levelgen.plan.planner import aimed_levels
from levelgen.plan.theme import maker_for
from levelgen.revise.conflicts import in_plain_words
from levelgen.support.progress import Progress
from levelgen.support.rng import draw

# Of the level's present difficulty: what is aimed at, and what a player would still notice.
AIMS, BOUNDS = {"easier": 0.78, "harder": 1.28}, {"easier": 0.9, "harder": 1.1}
MISSES_IN_A_ROW = 5  # then the next, looser, way is tried
LOOSENED_WORDS = 3  # how far the number of words may leave the tier's, as a last resort


class CandidateFinder:
    """Keeps the whole pack's history between searches, since that takes longer than a search."""

    def __init__(self, inputs: Inputs, progress: Progress) -> None:
        self._inputs = inputs
        self._maker = maker_for(inputs, Solver(), progress)
        self._maker.solver.prepare(progress)
        self._levels: list[Level] = []

    def follow(self, levels: Sequence[Level]) -> None:
        """Takes these as the pack's levels from now on."""
        history, known = self._maker.history, self._levels
        for level in known[len(levels) :]:
            history.forget(level)
        for at, level in enumerate(levels):
            if at < len(known) and known[at] is not level:
                history.forget(known[at])
            if at >= len(known) or known[at] is not level:
                history.record(at + 1, level)
        self._levels = list(levels)

    def candidates(self, number: int, aim: Aim, most: int, seed: int) -> list[Candidate]:
        """Asking for more gives the same ones first, so a place in the list names one."""
        inputs, old = self._inputs, self._levels[number - 1]
        check_pins(inputs.rules, inputs.lexicon, range(number, number + 1))
        with (
            self._open(number, draw(seed, number, fingerprint(old), aim)) as order,
            holding_for_pins(self._maker, inputs.rules, number),
            closing(self._found(order, old, aim)) as found,  # which lets go of the dials it holds
        ):
            return [self._rated(level, order) for level in islice(found, most)]

    def rate(self, number: int) -> Candidate:
        """The level that is there, as if it were a candidate."""
        with self._open(number, 0) as order:
            return self._rated(self._levels[number - 1], order)

    @contextmanager
    def _open(self, number: int, random_stream: int) -> Iterator[LevelOrder]:
        history, level = self._maker.history, self._levels[number - 1]
        history.forget(level)
        try:
            history.look_from(number, self._levels, self._inputs.rules)
            yield LevelOrder.of(self._inputs.rules, number, random_stream)
        finally:
            history.record(number, level)

    def _rated(self, level: Level, order: LevelOrder) -> Candidate:
        lexicon = self._inputs.lexicon
        tried = coverage(level, lexicon)
        broken = self._maker.conflicts(level, order)
        conflicts = in_plain_words(broken, level, order.number, order.tier, self._levels)
        return Candidate(level, difficulty(level, lexicon), tried.share, conflicts, tried.hit_rate)

    def _found(self, order: LevelOrder, old: Level, aim: Aim) -> Generator[Level, None, None]:
        maker, lexicon = self._maker, self._inputs.lexicon
        if order.pin.board and order.pin.dial:
            pinned = Level(order.pin.dial, order.pin.board)
            if aim == "other" and fingerprint(pinned) != fingerprint(old):
                yield pinned
            return
        now, seen = difficulty(old, lexicon), {frozenset(old.board.words)}
        target = now * AIMS[aim] if aim != "other" else order.pin.difficulty
        for way, held_dials in self._ways(order, old, aim):
            if not held_dials and len(seen) > 1:
                return  # a dial that is already on offer is only better than nothing
            tries = aimed_levels(maker, way, target) if target else self._plain_levels(way)
            with ExitStack() as dials:
                dials.enter_context(maker.chooser.holding((), held_dials))
                misses = 0
                while misses < MISSES_IN_A_ROW:
                    misses += 1
                    if not (level := next(tries)) or frozenset(level.board.words) in seen:
                        continue
                    level = maker.finished(level, way)
                    if _meets(aim, difficulty(level, lexicon), now):
                        misses = 0
                        seen.add(frozenset(level.board.words))
                        dials.enter_context(maker.chooser.holding((), [level.dial]))
                        yield level

    def _ways(
        self, order: LevelOrder, old: Level, aim: Aim
    ) -> Iterator[tuple[LevelOrder, list[str]]]:
        """Orders from the strictest to the loosest, each with the dials that it may not use."""
        if aim == "other" and not order.pin.dial:
            # Choosing among a random half of the dials keeps rerolls from swinging between two.
            dials = self._inputs.index.dial_numbers
            yield order, [old.dial, *(key for key in dials if draw(order.random_stream, key) % 2)]
        yield order, [old.dial]
        if aim != "other" and not order.pin.word_count:
            least, most = order.tier.words
            fewer, more = max(least - LOOSENED_WORDS, 2), most + LOOSENED_WORDS
            words = Span(fewer, least) if aim == "easier" else Span(most, more)
            order = replace(order, tier=replace(order.tier, words=words))
            yield order, [old.dial]
        yield order, []

    def _plain_levels(self, order: LevelOrder) -> Iterator[Level | None]:
        for attempt in count():
            with self._maker.chooser.holding(order.pin.exclude):
                stream = draw(order.random_stream, attempt)
                level = self._maker.quick_search(replace(order, random_stream=stream))
            yield level


def _meets(aim: Aim, value: float, now: float) -> bool:
    if aim == "other":
        return True
    return value <= now * BOUNDS[aim] if aim == "easier" else value >= now * BOUNDS[aim]
