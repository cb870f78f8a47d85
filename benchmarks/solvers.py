"""The beam search against greedy restarts and CP-SAT, on the same word sets, in CPU time."""

import time
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from benchmarks.restarts import PLAIN, TUNED, Habits, greedy_restarts
from benchmarks.word_sets import LATE_SIZES, word_sets
from levelgen.layout.beam import beam_search
from levelgen.layout.cpsat import any_board
from levelgen.layout.request import Request
from levelgen.layout.solver import FINDING_BUDGET, Solver
from levelgen.level import MAX_HEIGHT, MAX_WIDTH, Board, board_faults

SETS, SAMPLE, SMALL_SETS = 200, 20, 60
EFFORTS = (0.05, 0.25, 1, 4, 16)
RESTARTS = (100, 1_000, 10_000)
LONG_RESTARTS = (1_000, 10_000, 100_000, 1_000_000)  # on the sample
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
        board.fill if board else (len("".join(r.pool)) - r.count + 1) / (MAX_WIDTH * MAX_HEIGHT)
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
    for words in word_sets(SMALL_SETS, sizes=(3, 4, 5, 6, 7), dial_lengths=(4, 5, 6, 7)):
        if found := Solver().insist(Request.exactly(words)).board:
            smallest, proven = Solver().smallest(found, (MAX_WIDTH, MAX_HEIGHT))
            excesses.append(found.area / (smallest or found).area - 1)
            unproven += not proven
    print(
        f"On {len(excesses)} sets of 3-7 words, the search's area is {fmean(excesses):.1%} over "
        f"CP-SAT's smallest ({unproven} not proven)."
    )


def plot(curves: dict[str, list[Point]], default: Point) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(7.5, 4.2), layout="constrained")
    axes = figure.subplots()
    for name, curve in curves.items():
        axes.semilogx(*zip(*curve, strict=True), marker="o", label=name)
    axes.axhline(default.fill, color="grey", linestyle=":", linewidth=1)
    axes.annotate("default", default, (-42, 6), textcoords="offset points")
    axes.set(xlabel="CPU time for a board (ms)", ylabel="mean fill")
    axes.set_title(f"The same {SAMPLE} sets of 9-16 given words")
    axes.grid(alpha=0.25)
    axes.legend(loc="lower center")
    figure.savefig(PLOT, dpi=110)


def main() -> None:
    requests = [Request.exactly(words) for words in word_sets(SETS, LATE_SIZES, (7, 8))]
    print(f"{SETS} sets of 9-16 words")
    search_curve(requests)
    restart_curves(requests, RESTARTS)

    sample = requests[:SAMPLE]
    print(f"\nThe first {SAMPLE} of them")
    search, restarts = search_curve(sample), restart_curves(sample, LONG_RESTARTS)
    exact = run("CP-SAT, first board", lambda r: any_board(r, FINDING_BUDGET).board, sample)
    default = search[EFFORTS.index(1)]
    print()
    for name, curve in restarts.items():
        print(f"For the default fill, {name} need {time_to_reach(curve, default)} times as long.")
    ratio = exact.milliseconds / default.milliseconds
    print(f"For any board, CP-SAT needs {ratio:,.0f} times as long.")
    report_small_sets()
    plot({"beam search": search, **restarts, "CP-SAT, first board": [exact]}, default)


if __name__ == "__main__":
    main()
