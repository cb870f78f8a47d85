"""The beam search against greedy restarts and CP-SAT, on the same word sets, in CPU time."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.restarts import PLAIN, TUNED, Habits, greedy_restarts
from benchmarks.word_sets import LATE_SIZES, late_level_sets, random_sets
from levelgen.layout.beam import beam_search
from levelgen.layout.cpsat import any_board
from levelgen.layout.request import Request
from levelgen.layout.solver import FINDING_BUDGET, Solver
from levelgen.model.level import Board
from levelgen.model.limits import DEFAULT_LIMIT
from levelgen.model.validity import board_faults

SETS, SMALL_SETS = 200, 60
EXACT_SETS = 10  # CP-SAT takes seconds for each
EFFORTS = (0.05, 0.25, 1, 4, 16)
RESTARTS = (100, 1_000, 10_000, 50_000)
SEARCH = "beam search"
PLOT = Path(__file__).parents[1] / "docs" / "images" / "fill-against-time.png"


class Point(NamedTuple):
    """A set with no board counts as its letters on the largest board, so giving up never pays."""

    milliseconds: float
    fill: float


def run(name: str, solve: Callable[[Request], Board | None], requests: Sequence[Request]) -> Point:
    solve(Request.exactly(["TEAM", "EAT"]))  # compiling is not timed
    start = time.process_time()
    boards = [solve(request) for request in requests]
    milliseconds = 1000 * (time.process_time() - start) / len(requests)
    if faults := [fault for board in boards if board for fault in board_faults(board)]:
        raise SystemExit(f"{name}: {faults[0]}")
    fill = fmean(
        board.fill
        if board
        else (len("".join(r.pool)) - r.count + 1) / (DEFAULT_LIMIT.width * DEFAULT_LIMIT.height)
        for board, r in zip(boards, requests, strict=True)
    )
    print(f"{name:36}{milliseconds:10.2f} ms   fill {fill:.3f}   no board: {boards.count(None)}")
    return Point(milliseconds, fill)


def search_curve(requests: Sequence[Request]) -> list[Point]:
    return [run(f"search, effort {e}", partial(beam_search, effort=e), requests) for e in EFFORTS]


def restart_curves(requests: Sequence[Request], counts: Sequence[int]) -> dict[str, list[Point]]:
    def curve(name: str, habits: Habits) -> list[Point]:
        solve = partial(greedy_restarts, habits=habits)
        return [run(f"{name}, {n:,}", partial(solve, restarts=n), requests) for n in counts]

    kinds = {"plain restarts": PLAIN, "tuned restarts": TUNED}
    return {name: curve(name, habits) for name, habits in kinds.items()}


def time_to_reach(curve: list[Point], goal: Point) -> str:
    """As a multiple of the goal's time, between measured points on a log scale."""
    for at, point in enumerate(curve):
        if point.fill >= goal.fill:
            if at == 0:
                return f"under {point.milliseconds / goal.milliseconds:,.1f}"
            before = curve[at - 1]
            share = (goal.fill - before.fill) / (point.fill - before.fill)
            needed = before.milliseconds ** (1 - share) * point.milliseconds**share
            return f"{needed / goal.milliseconds:,.0f}"
    return f"over {curve[-1].milliseconds / goal.milliseconds:,.0f}"


def report_small_sets() -> None:
    excesses, unproven = [], 0
    for words in random_sets(SMALL_SETS, sizes=(3, 4, 5, 6, 7), dial_lengths=(4, 5, 6, 7)):
        if found := Solver().solve_by_any_means(Request.exactly(words)).board:
            smallest, proven = Solver().smallest(found, DEFAULT_LIMIT)
            excesses.append(found.area / (smallest or found).area - 1)
            unproven += not proven
    print(
        f"On {len(excesses)} sets of 3-7 words, the search's area is {fmean(excesses):.1%} over "
        f"CP-SAT's smallest ({unproven} not proven)."
    )


def compare(title: str, sets: list[list[str]]) -> dict[str, list[Point]]:
    """Prints the comparison, and returns the curves."""
    requests = [Request.exactly(words) for words in sets]
    print(f"\n{title}: {len(sets)} sets")
    search, restarts = search_curve(requests), restart_curves(requests, RESTARTS)
    sample = requests[:EXACT_SETS]
    print(f"The first {EXACT_SETS} of them")
    searched = run("search, effort 1", partial(beam_search, effort=1), sample)
    exact = run("CP-SAT, first board", lambda r: any_board(r, FINDING_BUDGET).board, sample)
    default = search[EFFORTS.index(1)]
    for name, curve in restarts.items():
        print(f"For the default fill, {name} need {time_to_reach(curve, default)} times as long.")
    ratio = exact.milliseconds / searched.milliseconds
    print(f"For any board, CP-SAT needs {ratio:,.0f} times as long.")
    return {SEARCH: search, **restarts}


def plot(panels: dict[str, dict[str, list[Point]]]) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(10, 4.4), layout="constrained")
    row = figure.subplots(1, len(panels), sharey=True)
    for axes, (title, curves) in zip(row, panels.items(), strict=True):
        for name, curve in curves.items():
            axes.semilogx(*zip(*curve, strict=True), marker="o", label=name)
        default = curves[SEARCH][EFFORTS.index(1)]
        axes.axhline(default.fill, color="grey", linestyle=":", linewidth=1)
        axes.annotate("default", default, (-42, 4), textcoords="offset points")
        axes.set(title=f"{title} ({SETS} sets)", xlabel="CPU time for a board (ms)")
        axes.grid(alpha=0.25)
    row[0].set_ylabel("mean fill")
    row[0].legend(loc="lower left")
    figure.savefig(PLOT, dpi=100)


def main() -> None:
    report_small_sets()
    kinds = {
        "Late levels' words": late_level_sets(SETS),
        "Random words of a dial": random_sets(SETS, LATE_SIZES, dial_lengths=(7, 8)),
    }
    plot({title: compare(title, sets) for title, sets in kinds.items()})


if __name__ == "__main__":
    main()
