"""What the compiled planner reads and writes.

The tables are arrays of records, which compile and run much faster than an array for each column.
This module imports little, since a change to anything that it imports compiles the planner again.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from levelgen.model.lexicon import HARD
from levelgen.model.limits import MAX_WORD_LENGTH

Array = NDArray[Any]
Record = Any

MOST_RANKED = 256  # of a dial's words; no board gets that far down the list
MOST_BOARDS = 63  # of a dial's earlier boards, a bit each. The rules check against all of them.
RECENT = 50  # levels: a player remembers a word for about this long

# A word's role in a level. A barred word stays in the dial table if players will try it.
BARRED, ALLOWED, THEME, PINNED = range(4)

# A board in the log of boards: where its dial's board before it starts, its size, where it ends,
# and then the numbers of its words. A board that starts at 0 is none.
EARLIER, SIZE, END, FIRST_WORD = range(4)

WORD = np.dtype(
    [
        ("on_boards", np.int64),  # while rating: a bit for each earlier board of the dial with it
        ("gain", np.int32),  # while rating: how welcome it is
        ("uses", np.int32),
        ("last", np.int32),  # a level's number
        ("family", np.int32),
        ("second_family", np.int32),
        ("dial", np.int32),
        ("held", np.int16),  # promised to another level
        ("score", np.int8),
        ("length", np.int8),
        ("vowel_first", np.int8),
        ("role", np.int8),
        ("is_off_dials", np.bool_),
        ("is_unapproved", np.bool_),
    ],
    align=True,
)
DIAL = np.dtype([(name, np.int32) for name in ("uses", "last", "held", "board")])

# A candidate is a dial word, together with the length of the board's shortest words.
CANDIDATE = np.dtype(
    [
        ("dial_word", np.int32),
        ("shortest", np.int32),
        ("start", np.int32),  # the dial spells `members[start:end]`
        ("end", np.int32),
        ("everyday", np.int16),  # how many everyday words it spells
        ("usable_everyday", np.int16),  # how many of those are allowed and long enough
        ("common_ending", np.int16),  # how far its last letters are overused, in thousandths
        ("spells_banned", np.bool_),
        ("spells_kin", np.bool_),  # it spells an everyday word of its own family
    ],
    align=True,
)

ANY_LENGTH = 0  # the column of `tried` that counts the words of every length

# This is the kernel's working space. After a rating it describes the last candidate that was rated.
SCRATCH = np.dtype(
    [
        ("ranked", np.int64, MOST_RANKED + 1),  # its free words, best first: `rank << 32 | word`
        ("ranked_count", np.int64),
        ("sure_count", np.int64),  # how many of those are sure of a place
        ("taken", np.int64, MOST_RANKED),  # the words picked for its board
        ("board_count", np.int64),  # of the dial's earlier boards
        ("board_sizes", np.int64, MOST_BOARDS),
        ("room", np.int64, MOST_BOARDS),  # how many more words may be shared with each
        ("tried", np.int64, (HARD, MAX_WORD_LENGTH + 1)),  # its easy words, by score and length
    ]
)


class Allowance(NamedTuple):
    """What one level may use, and what it aims at. Shares are in percent."""

    number: int
    least_words: int
    most_words: int
    wanted_words: int
    hard_share: int
    most_hardest: int
    max_shared: int
    easy_gap: int
    hard_gap: int
    dial_gap: int
    max_uses: int
    tenths: int  # of a second: the expected time to aim at, or 0 for no aim
    hit_rate: int
    coverage: int
    max_shortest_word: int
    needs_theme: bool
    has_pinned_dial: bool
    random_stream: int
