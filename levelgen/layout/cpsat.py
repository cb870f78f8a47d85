"""The exact solver: finds a board, proves that it is the smallest, or proves that none exists.

It states the rules of a crossword in one box as a CP-SAT model.
"""

from collections import defaultdict

from ortools.sat.python import cp_model

from levelgen.layout.request import Outcome, Request
from levelgen.model.level import Board, Cell, Direction, Placement

Flag = cp_model.IntVar
_STEPS: dict[Direction, Cell] = {"across": (1, 0), "down": (0, -1)}


def any_board(request: Request, budget: float) -> Outcome:
    """Finds any one board. `budget` is in CP-SAT's deterministic time, which counts work."""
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
    """Returns the largest box under `area` that does not fit inside one already tried in vain."""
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


class BoxModel:
    """This model has a solution exactly if the request has a valid board within the box."""

    def __init__(self, request: Request, width: int, height: int) -> None:
        self.model = cp_model.CpModel()
        self._request = request
        self._width, self._height = width, height
        self._cells = [(x, y) for x in range(width) for y in range(height)]
        self._filled = {cell: self._flag() for cell in self._cells}
        self.placed = {
            placement: self._flag() for word in request.pool for placement in self._spots(word)
        }
        self._choose_words()
        self._keep_runs_whole()
        self._connect()

    def _flag(self) -> Flag:
        return self.model.new_bool_var("")

    def _spots(self, word: str) -> list[Placement]:
        reach = len(word) - 1
        across = [
            Placement(word, x, y, "across") for x, y in self._cells if x + reach < self._width
        ]
        if self._width == self._height and word == self._request.pool[0]:
            return across  # a square board can be turned
        return across + [Placement(word, x, y, "down") for x, y in self._cells if y >= reach]

    def _choose_words(self) -> None:
        model, request = self.model, self._request
        chosen = [self._flag() for _ in request.pool]
        for word, flag in zip(request.pool, chosen, strict=True):
            model.add_exactly_one([~flag, *(f for p, f in self.placed.items() if p.word == word)])
        model.add_bool_and(chosen[: request.required])
        model.add(sum(chosen) == request.count)
        for words, most in request.limits:
            # A limit holds back the other words; it never excludes a required one.
            allowed = max(most, sum(word < request.required for word in words))
            model.add(sum(chosen[word] for word in words) <= allowed)

    def _keep_runs_whole(self) -> None:
        """Letters agree, and two filled cells are neighbours only inside one word."""
        model = self.model
        covering: dict[tuple[Cell, Direction], list[Flag]] = defaultdict(list)
        joining: dict[tuple[Cell, Direction], list[Flag]] = defaultdict(list)
        writing: dict[Cell, dict[str, dict[Direction, list[Flag]]]] = {c: {} for c in self._cells}
        for placement, flag in self.placed.items():
            cells = placement.cells()
            for cell, letter in zip(cells, placement.word, strict=True):
                covering[cell, placement.direction].append(flag)
                writers = writing[cell].setdefault(letter, {"across": [], "down": []})
                writers[placement.direction].append(flag)
            for cell in cells[:-1]:
                joining[cell, placement.direction].append(flag)

        self._covered = {(c, d): self._any(covering[c, d]) for c in self._cells for d in _STEPS}
        self._joined: dict[tuple[Cell, Direction], Flag] = {}
        self._crossed = {cell: self._flag() for cell in self._cells}
        for cell, filled in self._filled.items():
            across, down = (self._covered[cell, direction] for direction in _STEPS)
            model.add(across + down == filled + self._crossed[cell])
            model.add_bool_and(across, down).only_enforce_if(self._crossed[cell])
            letters = []
            for writers in writing[cell].values():
                letters.append(self._flag())
                for flags in writers.values():
                    model.add_at_most_one([~letters[-1], *flags])
            model.add_exactly_one([~filled, *letters])
            for direction, (dx, dy) in _STEPS.items():
                if (following := (cell[0] + dx, cell[1] + dy)) in self._filled:
                    joined = self._joined[cell, direction] = self._any(joining[cell, direction])
                    model.add_bool_or(~filled, ~self._filled[following], joined)

    def _any(self, flags: list[Flag]) -> Flag:
        """Returns a flag that is set when one of these is, and forbids that two of them are."""
        flag = self._flag()
        self.model.add_exactly_one([~flag, *flags])
        return flag

    def _connect(self) -> None:
        """Every word but the first crosses one that is fewer crossings away from the first."""
        model, request = self.model, self._request
        distance = {key: model.new_int_var(0, request.count - 1, "") for key in self._covered}
        for (cell, direction), joined in self._joined.items():
            dx, dy = _STEPS[direction]
            following = distance[(cell[0] + dx, cell[1] + dy), direction]
            model.add(distance[cell, direction] == following).only_enforce_if(joined)
        hangs_from = {key: self._flag() for key in distance}
        for (cell, direction), flag in hangs_from.items():
            other: Direction = "down" if direction == "across" else "across"
            model.add_implication(flag, self._crossed[cell])
            model.add(distance[cell, other] < distance[cell, direction]).only_enforce_if(flag)
        for placement, flag in self.placed.items():
            cells = placement.cells()
            if placement.word != request.pool[0]:
                model.add_bool_or(~flag, *(hangs_from[cell, placement.direction] for cell in cells))
            elif request.count > 1:
                model.add_bool_or(~flag, *(self._crossed[cell] for cell in cells))
        # Implied, and prunes sooner than the distances do.
        model.add(sum(self._crossed.values()) >= request.count - 1)
