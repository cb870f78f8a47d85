"""Makes one level, trying every dial and both solvers before it gives up."""

from collections.abc import Iterator
from itertools import islice

from levelgen.layout.request import MAX_POOL
from levelgen.layout.solver import Solver
from levelgen.model.level import Board, Level
from levelgen.model.validity import level_faults
from levelgen.plan.chooser import SAMPLE, Chooser, LevelOrder, Proposal
from levelgen.plan.history import History
from levelgen.plan.rules import broken_rules
from levelgen.support.progress import Progress
from levelgen.words.index import WordIndex

# WordState offered beyond a board's own. More make tighter boards, but hold more back from the
# neighbouring levels. CP-SAT slows down with every one.
SPARE_WORDS = {"auto": 14, "cpsat": 3}
TRIES_FOR_EACH_SIZE = 4  # before another size is tried
# Among all the dials, before a level is given up. Either takes some seconds.
LAST_TRIES_FOR_EACH_SIZE = {"auto": 200, "cpsat": 4}
LAST_RESORT_TRIES = 2  # each can take CP-SAT most of a minute
GOOD_FILL = 0.54  # a looser board stands out among its neighbours, so another dial is tried
LOOKS_FROM_WORDS = 6  # fewer words make a thin board whatever the dial
TRIES_FOR_LOOKS = 4  # then the fullest will do: a level must not cost many times its share


class Maker:
    def __init__(self, index: WordIndex, solver: Solver, progress: Progress) -> None:
        self.index, self.solver, self.progress = index, solver, progress
        self.history = History(index)
        self.chooser = Chooser(index, self.history)

    def first_proposal(self, order: LevelOrder) -> Proposal | None:
        return next(self._usual_proposals(order), None)

    def make(self, order: LevelOrder) -> Level | None:
        """A level that keeps every rule that its pin does not set aside."""
        pin = order.pin
        if pin.board and pin.dial:
            return Level(pin.dial, pin.board)
        with self.chooser.holding(pin.exclude):
            level = self.search(order) or self._last_resort(order)
        return level and self.finished(level, order)

    def search(self, order: LevelOrder) -> Level | None:
        """As `make`, without the slow last resorts."""
        plain: list[Level] = []
        for level in self._solved(order, self._usual_proposals(order)):
            if self.looks_good(level.board):
                return level
            plain.append(level)
            if len(plain) == TRIES_FOR_LOOKS:
                break
        if plain:
            return max(plain, key=lambda level: level.board.fill)
        return next(self._solved(order, self._all_proposals(order)), None)

    def looks_good(self, board: Board) -> bool:
        """False if another dial is worth a try. Few words make a thin board whatever the dial."""
        is_settled = len(board.placements) < LOOKS_FROM_WORDS or self.solver.engine == "cpsat"
        return is_settled or (board.fill >= GOOD_FILL and not board.is_strip)

    def accepted(self, order: LevelOrder, proposal: Proposal, board: Board | None) -> Level | None:
        if board is None:
            return None
        level = Level(proposal.dial, order.shaped(board))
        is_pinned = order.pin.words or order.pin.max_board
        return level if is_pinned or not self.conflicts(level, order) else None

    def finished(self, level: Level, order: LevelOrder) -> Level:
        """The level on its smallest board if its tier asks for that, and checked."""
        if order.tier.prove_smallest:
            board, proven = self.solver.smallest(level.board, order.max_board)
            level = Level(level.dial, order.shaped(board or level.board))
            if not proven:
                self.progress.note(
                    f"level {order.number}: too many words to prove its board the smallest; "
                    "it has the smallest that was found."
                )
        if faults := level_faults(level, self.index.lexicon.filtered, order.max_board):
            raise AssertionError(f"level {order.number} was solved wrongly: {faults}")
        return level

    def conflicts(self, level: Level, order: LevelOrder) -> list[str]:
        return broken_rules(level, order.number, order.tier, self.index, self.history)

    def _solved(self, order: LevelOrder, proposals: Iterator[Proposal]) -> Iterator[Level]:
        for proposal in proposals:
            if level := self.accepted(order, proposal, self.solver.attempt(proposal.request)):
                yield level

    def _usual_proposals(self, order: LevelOrder) -> Iterator[Proposal]:
        spare = SPARE_WORDS[self.solver.engine]
        for count in order.word_counts():
            for sample in (SAMPLE, SAMPLE * 16):
                proposals = self.chooser.proposals(order, count, spare, sample)
                yield from islice(proposals, TRIES_FOR_EACH_SIZE // 2)

    def _all_proposals(self, order: LevelOrder) -> Iterator[Proposal]:
        for count in sorted(order.word_counts()):
            proposals = self.chooser.proposals(order, count, MAX_POOL, sample=None)
            yield from islice(proposals, LAST_TRIES_FOR_EACH_SIZE[self.solver.engine])

    def _last_resort(self, order: LevelOrder) -> Level | None:
        for proposal in islice(self._all_proposals(order), LAST_RESORT_TRIES):
            if level := self.accepted(
                order, proposal, self.solver.solve_by_any_means(proposal.request).board
            ):
                return level
        return None
