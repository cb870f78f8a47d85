"""Makes one level, trying every dial and both solvers before it gives up."""

from collections.abc import Iterator
from itertools import islice

from levelgen.layout.request import MAX_POOL
from levelgen.layout.solver import Solver
from levelgen.level import Board, Level, level_faults
from levelgen.plan.chooser import SAMPLE, Brief, Chooser, Proposal
from levelgen.plan.history import History
from levelgen.plan.rules import broken_rules
from levelgen.progress import Progress
from levelgen.words.index import WordIndex

# Words offered beyond a board's own. More make tighter boards, but hold more back from the
# neighbouring levels. CP-SAT slows down with every one.
SPARE_WORDS = {"auto": 14, "cpsat": 3}
TRIES_FOR_EACH_SIZE = 4  # before another size is tried
LAST_TRIES_FOR_EACH_SIZE = {"auto": 200, "cpsat": 4}
INSISTED_TRIES = 2
GOOD_FILL, LOOKS_FROM_WORDS, TRIES_FOR_LOOKS = 0.54, 6, 4


class Maker:
    def __init__(self, index: WordIndex, solver: Solver, progress: Progress) -> None:
        self.index, self.solver, self.progress = index, solver, progress
        self.history = History(index)
        self.chooser = Chooser(index, self.history)

    def first_proposal(self, brief: Brief) -> Proposal | None:
        return next(self._usual_proposals(brief), None)

    def make(self, brief: Brief) -> Level | None:
        """A level that keeps every rule that its pin does not set aside."""
        pin = brief.pin
        if pin.board and pin.dial:
            return Level(pin.dial, pin.board)
        with self.chooser.holding(pin.exclude):
            level = self.search(brief) or self._insist(brief)
        return level and self.finished(level, brief)

    def search(self, brief: Brief) -> Level | None:
        """As `make`, without the slow last resorts."""
        plain: list[Level] = []
        for level in self._solved(brief, self._usual_proposals(brief)):
            if self.looks_good(level.board):
                return level
            plain.append(level)
            if len(plain) == TRIES_FOR_LOOKS:
                break
        if plain:
            return max(plain, key=lambda level: level.board.fill)
        return next(self._solved(brief, self._all_proposals(brief)), None)

    def looks_good(self, board: Board) -> bool:
        """False if another dial is worth a try. Few words make a thin board whatever the dial."""
        is_settled = len(board.placements) < LOOKS_FROM_WORDS or self.solver.engine == "cpsat"
        return is_settled or (board.fill >= GOOD_FILL and not board.is_strip)

    def accepted(self, brief: Brief, proposal: Proposal, board: Board | None) -> Level | None:
        if board is None:
            return None
        level = Level(proposal.dial, board)
        is_pinned = brief.pin.words or brief.pin.max_board
        return level if is_pinned or not self.conflicts(level, brief) else None

    def finished(self, level: Level, brief: Brief) -> Level:
        """The level on its smallest board if its tier asks for that, and checked."""
        if brief.tier.prove_smallest:
            board, proven = self.solver.smallest(level.board, brief.max_board)
            level = Level(level.dial, board or level.board)
            if not proven:
                self.progress.note(
                    f"level {brief.number}: too many words to prove its board the smallest; "
                    "it has the smallest that was found."
                )
        if faults := level_faults(level, self.index.lexicon.filtered):
            raise AssertionError(f"level {brief.number} was solved wrongly: {faults}")
        return level

    def conflicts(self, level: Level, brief: Brief) -> list[str]:
        return broken_rules(level, brief.number, brief.tier, self.index, self.history)

    def _solved(self, brief: Brief, proposals: Iterator[Proposal]) -> Iterator[Level]:
        for proposal in proposals:
            if level := self.accepted(brief, proposal, self.solver.attempt(proposal.request)):
                yield level

    def _usual_proposals(self, brief: Brief) -> Iterator[Proposal]:
        spare = SPARE_WORDS[self.solver.engine]
        for count in brief.word_counts():
            for sample in (SAMPLE, SAMPLE * 16):
                proposals = self.chooser.proposals(brief, count, spare, sample)
                yield from islice(proposals, TRIES_FOR_EACH_SIZE // 2)

    def _all_proposals(self, brief: Brief) -> Iterator[Proposal]:
        for count in sorted(brief.word_counts()):
            proposals = self.chooser.proposals(brief, count, MAX_POOL, sample=None)
            yield from islice(proposals, LAST_TRIES_FOR_EACH_SIZE[self.solver.engine])

    def _insist(self, brief: Brief) -> Level | None:
        for proposal in islice(self._all_proposals(brief), INSISTED_TRIES):
            if level := self.accepted(brief, proposal, self.solver.insist(proposal.request).board):
                return level
        return None
