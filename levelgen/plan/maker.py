"""Makes one level, trying every dial and both solvers before it gives up."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import islice

from levelgen.definitions import Span
from levelgen.layout.request import MAX_POOL
from levelgen.layout.solver import Solver
from levelgen.model.level import Board, Level
from levelgen.model.limits import MIN_EFFORT
from levelgen.model.validity import level_faults
from levelgen.plan.chooser import Chooser
from levelgen.plan.history import History
from levelgen.plan.index import WordIndex
from levelgen.plan.order import LevelOrder
from levelgen.plan.preferences import STRAY
from levelgen.plan.proposal import Proposal
from levelgen.plan.rules import broken_rules
from levelgen.support.progress import Progress

# This many candidates are rated for a level, so a pack's time grows only with its length.
SAMPLE = 64
WIDE_SAMPLE = 32 * SAMPLE  # for the opening levels, and when the usual sample has nothing
OPENING_LEVELS = 128  # every player sees them, and they have few dials to choose from
# Most players stop before this level. Up to it, the sample is twice as large. After it, the search
# gets only a share of its effort, which costs about a hundredth of fill.
CLOSELY_SEARCHED, LATE_EFFORT = 2000, 0.35
MOST_SPARE = {"auto": MAX_POOL, "cpsat": 3}  # CP-SAT slows down with every word on offer
TRIES_FOR_EACH_SAMPLE = 2
# This many of all the dials are tried before a level is given up, which takes some seconds.
LAST_TRIES_FOR_EACH_SIZE = {"auto": 200, "cpsat": 4}
LAST_RESORT_TRIES = 2  # each can take CP-SAT most of a minute
GOOD_FILL = 0.5  # a looser board stands out among its neighbours, so other words are tried
WALL_LENGTH = 7  # letters: players stick on so long a word if it crosses only one other
LOOKS_FROM_WORDS = 6  # fewer words make a thin board whatever the dial
TRIES_FOR_LOOKS = 4  # then the fullest will do: a level must not cost many times its share


class Maker:
    """Makes the levels of one pack. The caller records each level in `history`."""

    def __init__(self, index: WordIndex, solver: Solver, progress: Progress) -> None:
        self.index, self.solver, self.progress = index, solver, progress
        self.history = History(index)
        self.chooser = Chooser(index, self.history)

    def first_proposal(self, order: LevelOrder) -> Proposal | None:
        """Returns the dial and words that `make` would try first, to be laid out on a thread."""
        return next(self._usual_proposals(order), None)

    def make(self, order: LevelOrder) -> Level | None:
        """Finds a level that keeps every rule that its pin does not set aside.

        Pass the level to `finished` before it goes into a pack.
        """
        pin = order.pin
        if pin.board and pin.dial:
            return Level(pin.dial, pin.board)
        with self.chooser.holding(pin.exclude):
            return self.search(order) or self._last_resort(order)

    def search(self, order: LevelOrder) -> Level | None:
        """Tries samples of the dials and then all of them, but never the slow exact solver."""
        if level := self.quick_search(order):
            return level
        return next(self._solved(order, self._all_proposals(order)), None)

    def quick_search(self, order: LevelOrder) -> Level | None:
        """Tries only samples of the dials, and takes the first board that looks good."""
        plain: list[Level] = []
        for level in self._solved(order, self._usual_proposals(order)):
            if self.looks_good(level.board):
                return level
            plain.append(level)
            if len(plain) == TRIES_FOR_LOOKS:
                break
        return max(plain, key=lambda level: _looks(level.board), default=None)

    def lay_out(self, order: LevelOrder, proposal: Proposal) -> Board | None:
        """Finds the proposal's best board. It reads no history, so any thread may call it."""
        solver = self.solver
        if order.number > CLOSELY_SEARCHED and solver.engine == "auto":
            solver = replace(solver, effort=max(solver.effort * LATE_EFFORT, MIN_EFFORT))
        board = solver.attempt(proposal.request)
        if board and self.looks_good(board):
            return board
        looser = proposal.loosened(order)
        if looser is None:
            return board
        boards = filter(None, (board, solver.attempt(looser)))
        return max(boards, key=_looks, default=None)

    def looks_good(self, board: Board) -> bool:
        """Says whether the board is tight enough that no other words need to be tried."""
        is_settled = len(board.placements) < LOOKS_FROM_WORDS or self.solver.engine == "cpsat"
        return is_settled or _looks(board) >= (True, True, GOOD_FILL)

    def accepted(self, order: LevelOrder, proposal: Proposal, board: Board | None) -> Level | None:
        """Turns a board into a level, unless it breaks a rule that no pin sets aside."""
        if board is None:
            return None
        level = Level(proposal.dial, order.shaped(board))
        is_pinned = order.pin.words or order.pin.max_board
        return level if is_pinned or not self.conflicts(level, order) else None

    def finished(self, level: Level, order: LevelOrder) -> Level:
        """Checks the level, after moving it to its smallest board if its tier asks for that.

        Its words stay the same and it reads no history, so any thread may call it.
        """
        if order.pin.board:
            return level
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
            if level := self.accepted(order, proposal, self.lay_out(order, proposal)):
                yield level

    def _usual_proposals(self, order: LevelOrder) -> Iterator[Proposal]:
        samples = [WIDE_SAMPLE]
        if order.number > OPENING_LEVELS:
            samples.insert(0, SAMPLE if order.number > CLOSELY_SEARCHED else 2 * SAMPLE)
        for counts in _word_counts(order):
            for sample in samples:
                found = self.chooser.proposals(
                    order, counts, sample, MOST_SPARE[self.solver.engine]
                )
                yield from islice(found, 2 * TRIES_FOR_EACH_SAMPLE // len(samples))

    def _all_proposals(self, order: LevelOrder) -> Iterator[Proposal]:
        for count in range(order.words.least, order.words.most + 1):
            proposals = self.chooser.proposals(order, Span(count, count), sample=None)
            yield from islice(proposals, LAST_TRIES_FOR_EACH_SIZE[self.solver.engine])

    def _last_resort(self, order: LevelOrder) -> Level | None:
        for proposal in islice(self._all_proposals(order), LAST_RESORT_TRIES):
            if level := self.accepted(
                order, proposal, self.solver.solve_by_any_means(proposal.request).board
            ):
                return level
        return None


@lru_cache(maxsize=256)  # a board is judged where it is laid out, and again where it is taken
def _looks(board: Board) -> tuple[bool, bool, float]:
    """Orders boards from worst to best: by shape, by the help that long words get, and by fill."""
    lengths, crossings = [len(word) for word in board.words], board.crossings()
    words = zip(lengths, crossings, strict=True)
    has_wall = any(length >= WALL_LENGTH and crossed < 2 for length, crossed in words)
    fill = (sum(lengths) - sum(crossings) // 2) / board.area
    return not board.is_strip, not has_wall, fill


def _word_counts(order: LevelOrder) -> Iterator[Span]:
    """Yields the word counts near the one that the beat asks for, and then each other count."""
    least, most = order.words
    wanted = order.words.at(order.beat)
    near = Span(max(least, wanted - STRAY), min(most, wanted + STRAY))
    yield near
    for count in sorted(range(least, most + 1), key=lambda count: abs(count - wanted)):
        if not near.holds(count):
            yield Span(count, count)
