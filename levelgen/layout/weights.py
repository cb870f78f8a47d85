"""What the beam search values, in hundredths of a cell of the finished board's area.

The numbers were fitted for fill on random sets of English words, by an evolution strategy.
"""

from typing import NamedTuple


class Weights(NamedTuple):
    """Where there are two, the first holds for the first word and shades into the last."""

    letter: int = 410  # without it, short words go first and the long ones find no room
    rare_letters: int = 780  # a word that few others can cross goes early, while there is room
    first_crossing: int = -110  # a crossing saves a cell, which leaves the same box less full
    last_crossing: int = -250
    debt: int = -70  # for the first word of a solid block, which leaves the next no choice
    first_area: int = 8  # a young board may spread
    last_area: int = 80
    first_perimeter: int = 115  # keeps young boards square
    overflow: int = 235  # for each cell past the area that the letters are expected to need
    letters_per_100_cells: int = 81  # that expectation
    strip: int = 150  # for a side more than one and a half times the other
    dead_cell: int = 86  # an empty cell that a word can hardly ever use
    cramped_cell: int = 105  # an empty cell that only a crossing word can use
    inherited_percent: int = 42  # of the parent's spoiled cells: an old hole seldom gets filled
    twin: int = 190  # for each better board of the same shape, so that the beam stays varied
    # These three only prune, by guessing what a move will be worth before it is looked at.
    usual_bonus: int = -200  # the most that a word usually adds beyond its gain
    growth_spoils: int = 200  # the least that a word which widens the box usually spoils
    new_cell_spoils: int = 110  # and more for each cell that it adds to the box


# With nothing known about the words, only the fill is at stake.
FULLEST = Weights()
# A pack's boards should also interlock, since a crossing is a hint. The planner says how welcome
# each word is, so length counts for less.
INTERLOCKED = Weights(
    letter=340, first_crossing=60, last_crossing=60, debt=0, last_area=100, strip=250,
    usual_bonus=0,
)  # fmt: skip
# After a dead end any board will do, and crossings are what saves room.
CROWDED = Weights(
    first_crossing=300, last_crossing=300, debt=200, first_perimeter=0, overflow=0, strip=0,
    usual_bonus=900, growth_spoils=0, new_cell_spoils=0,
)  # fmt: skip
