"""The exact solver: finds a board, proves that it is the smallest, or proves that none exists."""

from ortools.sat.python import cp_model

from levelgen.layout.cpsat_model import BoxModel
from levelgen.layout.request import Outcome, Request
from levelgen.model.level import Board


def any_board(request: Request, budget: float) -> Outcome:
    """The first board found. `budget` is in CP-SAT's deterministic time, which counts work."""
    outcome, _ = _solve_box(request, *request.sides, budget)
    return outcome


def smallest_board(request: Request, best: Board, budget: float) -> Outcome:
    """Tries ever smaller boxes than `best`'s, until none is left or the budget is spent."""
    settled: list[tuple[int, int]] = []
    proven = True
    while box := _next_box(request, best.area, settled):
        if budget <= 0:
            return Outcome(best, False)
        (board, refuted), spent = _solve_box(request, *box, budget)
        budget -= spent
        if board is None:
            settled.append(box)
            proven &= refuted
        else:
            best = board
    return Outcome(best, proven)


def _next_box(
    request: Request, area: int, settled: list[tuple[int, int]]
) -> tuple[int, int] | None:
    """The largest box under `area` that does not fit inside a settled one."""
    longest = max(len(word) for word in request.pool[: request.required])
    boxes = [
        (long, short)
        for long in range(longest, request.sides[0] + 1)
        for short in range(1, min(long, request.sides[1]) + 1)
        if long * short < area and not any(long <= w and short <= h for w, h in settled)
    ]
    return max(boxes, key=lambda box: (box[0] * box[1], box[1]), default=None)


def _solve_box(request: Request, width: int, height: int, budget: float) -> tuple[Outcome, float]:
    box = BoxModel(request, width, height)
    solver = cp_model.CpSolver()
    solver.parameters.num_workers = 1  # more would make the answer depend on timing
    solver.parameters.max_deterministic_time = budget
    solver.parameters.catch_sigint_signal = False  # Ctrl-C must stop the build, not one solve
    # Measured: on these small clause-like models, presolve and the LP cost more than they save.
    solver.parameters.linearization_level = 0
    solver.parameters.cp_model_presolve = False
    solver.parameters.cp_model_probing_level = 0
    solver.parameters.symmetry_level = 0
    status = solver.solve(box.model)
    spent = solver.response_proto.deterministic_time
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return Outcome(None, status == cp_model.INFEASIBLE), spent
    placements = [placement for placement, flag in box.placed.items() if solver.value(flag)]
    return Outcome(request.upright(placements), False), spent
