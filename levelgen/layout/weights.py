"""What the beam search values, in hundredths of a cell of the finished board's area.

An evolution strategy fitted the numbers, counting time too: FULLEST on random sets of English
words, and INTERLOCKED on what the planner asks for in English and Turkish.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """A `first_` weight holds for a board's first word, and changes evenly to its `last_` one."""

    letter: int = 410  # without it, short words go first and the long ones find no room
    rare_letters: int = 780  # a word that few others can cross goes early, while there is room
    first_crossing: int = 60  # a crossing is a hint, but it leaves the same box a cell less full
    last_crossing: int = 60
    debt: int = 0  # for the first word of a solid block, which leaves the next no choice
    first_area: int = 8  # a young board may spread
    last_area: int = 80
    first_perimeter: int = 115  # keeps young boards square
    overflow: int = 235  # for each cell past the area that the letters are expected to need
    letters_per_100_cells: int = 81  # that expectation
    leeway: int = 0  # more room for each word still to come, so that long words can span the board
    strip: int = 150  # for a side more than one and a half times the other
    dead_cell: int = 86  # an empty cell that a word can hardly ever use
    cramped_cell: int = 105  # an empty cell that only a crossing word can use
    inherited_percent: int = 42  # of the parent's spoiled cells: an old hole seldom gets filled
    twin: int = 190  # for each better board of the same shape, so that the beam stays varied
    first_sixths: int = 2  # the beam's width at the first word, as a share of that at the last
    # These three only prune, by guessing what a move will be worth before it is looked at.
    usual_bonus: int = 0  # the most that a word usually adds beyond its gain
    growth_spoils: int = 200  # the least that a word which widens the box usually spoils
    new_cell_spoils: int = 110  # and more for each cell that it adds to the box


# With nothing known about the words, only the fill is at stake.
FULLEST = Weights(
    letter=447, rare_letters=704, first_crossing=-85, last_crossing=-322, debt=-45, first_area=3,
    last_area=46, first_perimeter=89, overflow=318, letters_per_100_cells=88, leeway=572,
    strip=260, dead_cell=64, cramped_cell=167, inherited_percent=66, twin=224, first_sixths=5,
    usual_bonus=-222, growth_spoils=190, new_cell_spoils=73,
)  # fmt: skip
# A pack's boards should also interlock. The planner says how welcome each word is, so length
# counts for less.
INTERLOCKED = Weights(
    letter=340, rare_letters=805, first_crossing=217, debt=13, first_area=0, last_area=100,
    first_perimeter=120, leeway=496, strip=250, cramped_cell=155, inherited_percent=64, twin=297,
    first_sixths=4, usual_bonus=92, growth_spoils=187, new_cell_spoils=97,
)  # fmt: skip
# After a dead end any board will do, and crossings are what saves room.
CROWDED = Weights(
    first_crossing=300, last_crossing=300, debt=200, first_perimeter=0, overflow=0, strip=0,
    usual_bonus=900, growth_spoils=0, new_cell_spoils=0,
)  # fmt: skip
