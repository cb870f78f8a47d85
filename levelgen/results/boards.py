"""Results belong to the board that was played, and a level's number is only that board's place.

The game's events name their board. A table has only numbers, so its boards are worked out when it
is imported.
"""

from collections import defaultdict
from collections.abc import Mapping

from levelgen.results.statistics import Place, Tallies, Tally, total

Boards = Mapping[int, str]  # The id of the board at each level's number.
# An analytics tool may revise a few counts downward, and its export still covers all time.
MOSTLY = 0.9


def on_boards(tallies: Tallies, boards: Boards) -> dict[int, Tally]:
    """Returns what happened on each of these boards, by the number that it has now.

    A tally with no board is of a level that the workspace lacked, and goes by its number.
    """
    first_with = {board: number for number, board in sorted(boards.items(), reverse=True)}
    found: dict[int, Tally] = defaultdict(Tally)
    for (number, board), tally in tallies.items():
        if number in boards and board in ("", boards[number]):
            found[number] += tally
        elif board in first_with:
            found[first_with[board]] += tally
    return dict(sorted(found.items()))


def covers(new: Tallies, stored: Tallies) -> bool:
    """Says whether `new` can include all that is stored, as a later export of all time does."""
    now, before = _by_number(new), _by_number(stored)
    grown = [
        now[n].starts >= before[n].starts and now[n].finishes >= before[n].finishes
        for n in now.keys() & before.keys()
    ]
    return sum(grown) >= MOSTLY * len(grown)


def credited(new: Tallies, boards: Boards, included: Tallies) -> Tallies:
    """Gives a board to each of the `new` tallies that names none.

    `included` are earlier results that the new ones include. What those had on a board that has
    since left its number stays with that board, and only the rest goes to today's.
    """
    former: dict[int, Tallies] = defaultdict(dict)
    for place, tally in included.items():
        if place.board not in ("", boards.get(place.number)):
            left = tally.since(new.get(place, Tally()))
            if left.starts or left.finishes:
                former[place.number][place] = left
    result: Tallies = defaultdict(Tally, {place: new[place] for place in new if place.board})
    for (number, board), tally in new.items():
        if board:
            continue
        earlier = former.get(number, {})
        if tally.starts < total(earlier.values()).starts:
            result[max(earlier, key=lambda place: earlier[place].starts)] += tally
            continue
        for place, kept in earlier.items():
            result[place] += kept
        rest = tally.since(total(earlier.values())) if earlier else tally
        result[Place(number, boards.get(number, ""))] += rest
    # A later export may have a level that this one lacks, and will need its former boards.
    for number in former.keys() - {place.number for place in new}:
        result.update(former[number])
    return dict(result)


def _by_number(tallies: Tallies) -> dict[int, Tally]:
    sums: dict[int, Tally] = defaultdict(Tally)
    for place, tally in tallies.items():
        sums[place.number] += tally
    return sums
