"""Compares a pack's variants level by level, over the levels that differ.

Pooling each variant's own starts would mislead: one whose players get further plays longer levels,
and looks slower. So each level has one weight, which is the same on both sides.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from levelgen.results.boards import Boards, on_boards
from levelgen.results.statistics import Outcome, PlayerResults, Tallies, Tally, quits_more, wilson

Pairs = dict[int, tuple[Tally, Tally]]


class Comparison(NamedTuple):
    """`pairs` has both sides' tallies for each level that is compared.

    If no board is known to differ, the variant changes something else, and every level counts.
    """

    names: tuple[str, str]
    boards_differ: bool
    pairs: Pairs

    @property
    def outcomes(self) -> tuple[Outcome, Outcome]:
        return _weighted(self.pairs, 0), _weighted(self.pairs, 1)


def verdict(first: Outcome, other: Outcome) -> int:
    """1 if more players quit the other, -1 if fewer, and 0 if chance could explain it."""
    return quits_more(other, first) - quits_more(first, other)


def compare_variants(
    results: PlayerResults, boards: Boards, own_boards: Mapping[str, Boards]
) -> list[Comparison]:
    """Compares each variant with the pack itself, or else with the control or the first by name.

    `own_boards` has the boards of each built variant's own levels.
    """
    names = sorted(results.variants, key=lambda v: (v != "", v.casefold() != "control", v))
    if len(names) < 2:
        return []
    first_boards = {**boards, **own_boards.get(names[0], {})}
    first = on_boards(results.variants[names[0]], first_boards)
    common = {*boards.values(), *(place.board for place in results.variants[names[0]])}
    compared = []
    for name in names[1:]:
        tallies = results.variants[name]
        own = own_boards[name] if name in own_boards else _boards_of_its_own(tallies, common)
        other_boards = {**boards, **own}
        other = on_boards(tallies, other_boards)
        differing = {n for n in first_boards if first_boards[n] != other_boards[n]}
        shared = [n for n in first if n in other and first[n].starts and other[n].starts]
        pairs = {n: (first[n], other[n]) for n in shared if n in differing or not differing}
        compared.append(Comparison((names[0], name), bool(differing), pairs))
    return compared


def _boards_of_its_own(tallies: Tallies, common: set[str]) -> Boards:
    """A variant's files may be gone. Its results still show which boards were its alone."""
    least_played_first = sorted(tallies, key=lambda place: tallies[place].starts)
    return {number: board for number, board in least_played_first if board and board not in common}


def _weighted(pairs: Pairs, side: int) -> Outcome:
    """Returns one side's means by Mantel and Haenszel's weights, which need both sides' counts."""

    def weighed(count: Callable[[Tally], int]) -> list[tuple[float, Tally]]:
        return [
            (1 / (1 / count(pair[0]) + 1 / count(pair[1])), pair[side])
            for pair in pairs.values()
            if count(pair[0]) and count(pair[1])
        ]

    def mean(count: Callable[[Tally], int], value: Callable[[Tally], float]) -> float | None:
        levels = weighed(count)
        whole = sum(weight for weight, _ in levels)
        return sum(weight * value(tally) for weight, tally in levels) / whole if whole else None

    levels = weighed(lambda tally: tally.starts)
    rate = mean(lambda tally: tally.starts, lambda tally: tally.quit_rate) or 0
    # A weighted mean is as certain as a plain one over this many starts.
    squares = sum(weight**2 / tally.starts for weight, tally in levels)
    worth = sum(weight for weight, _ in levels) ** 2 / squares if squares else 0
    return Outcome(
        sum(tally.starts for _, tally in levels),
        rate,
        *wilson(rate, worth),
        mean(lambda tally: tally.hinted, lambda tally: tally.hints / tally.hinted),
        mean(lambda tally: tally.timed, lambda tally: tally.seconds / tally.timed),
    )
