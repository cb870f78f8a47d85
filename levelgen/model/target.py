"""What an existing libGDX game can take. docs/guide/existing-game.md gives the causes."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field

from levelgen.model.level import Level
from levelgen.model.limits import DEFAULT_LIMIT

STRINGS_FILE = "strings.properties"  # Only an existing game's language folder has this.
LIBGDX = "libgdx"
LONGEST_DIAL = 8  # at 9 and 10 the letters collide, and at 12 swipes are misread
LARGEST_BOARD = DEFAULT_LIMIT


@dataclass(frozen=True)
class Target:
    """`levels` has the counts that the game holds as constants, by language."""

    levels: Mapping[str, int] = field(default_factory=dict)


def excesses(level: Level) -> Iterator[str]:
    """What the game cannot show of this level."""
    width, height = level.board.width, level.board.height
    if len(level.dial) > LONGEST_DIAL:
        yield f"the dial has {len(level.dial)} letters, and a libGDX game takes {LONGEST_DIAL}"
    if not LARGEST_BOARD.holds(width, height):
        yield f"the board is {width} x {height}, and a libGDX game takes {LARGEST_BOARD}"
