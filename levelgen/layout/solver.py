"""Decides which of the two solvers takes a request.

numba and OR-Tools are slow to import, so each is loaded when it is first used.
"""

from dataclasses import dataclass

from levelgen.layout.request import Outcome, Request
from levelgen.model.level import Board
from levelgen.model.options import Engine, check_search
from levelgen.support.progress import Progress

# Budgets in CP-SAT's deterministic time; a unit takes about a second.
FINDING_BUDGET = 40.0  # finds a board of 16 words
PROVING_BUDGET = 30.0  # proves the smallest board of 8 words
TIGHTENING_BUDGET = 0.5  # for each level of a pack that CP-SAT makes alone
# A search that hits a dead end is run again from other first words, ever wider.
RETRY_EFFORTS = (4, 16, 32, 64)


@dataclass(frozen=True)
class Solver:
    engine: Engine = "auto"
    effort: float = 1.0

    def __post_init__(self) -> None:
        check_search(self.engine, self.effort)

    def prepare(self, progress: Progress) -> None:
        """Loads the search before threads use it, with a warning if that means compiling it."""
        if self.engine == "auto":
            from levelgen.layout.beam_kernel import search
            from levelgen.support.jit import needs_compiling

            if needs_compiling(search):
                progress.waiting("Compiling the solver. This happens once, and takes some seconds.")
            self.attempt(Request.exactly(["TEAM", "EAT"]))

    def attempt(self, request: Request) -> Board | None:
        """Tries once for a tight board, at the usual cost."""
        if self.engine == "cpsat":
            return self._by_cpsat(request, FINDING_BUDGET / 8, TIGHTENING_BUDGET).board
        from levelgen.layout.beam import beam_search

        return beam_search(request, self.effort)

    def solve_by_any_means(self, request: Request) -> Outcome:
        """Tries ever harder for a board, and at last tries to prove that there is none."""
        if self.engine == "cpsat":
            return self._by_cpsat(request, FINDING_BUDGET, PROVING_BUDGET)
        from levelgen.layout.beam import beam_search

        for retry, effort in enumerate((self.effort, *RETRY_EFFORTS)):
            if board := beam_search(request, effort, retry):
                return Outcome(board, proven=False)
        return self._by_cpsat(request, FINDING_BUDGET, TIGHTENING_BUDGET)

    def smallest(self, board: Board, max_board: tuple[int, int]) -> Outcome:
        """Lays the same words out on the smallest board that there is."""
        from levelgen.layout.cpsat import smallest_board

        return smallest_board(Request.exactly(board.words, *max_board), board, PROVING_BUDGET)

    def _by_cpsat(self, request: Request, finding: float, tightening: float) -> Outcome:
        from levelgen.layout.cpsat import any_board, smallest_board

        outcome = any_board(request, finding * max(self.effort, 1))
        if outcome.board is None:
            return outcome
        chosen = Request.exactly(outcome.board.words, request.max_width, request.max_height)
        return smallest_board(chosen, outcome.board, tightening * self.effort)
