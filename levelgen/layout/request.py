"""What both solvers are asked, and the geometry that they share."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from levelgen.model.level import Board, Placement
from levelgen.model.limits import DEFAULT_LIMIT

MAX_POOL = 63  # the search holds a set of words in one signed 64-bit integer
MAX_WORDS = 40  # more than any 12 x 10 board holds


class Limit(NamedTuple):
    """At most `most` of these words, given by their place in the pool, share the board."""

    words: tuple[int, ...]
    most: int


class Outcome(NamedTuple):
    """`proven` says that no smaller board exists or, with no board, that none does."""

    board: Board | None
    proven: bool


@dataclass(frozen=True)
class Request:
    """A board of `count` words from `pool`, with the first `required` of them for certain.

    `gains` says how welcome each word is, and `loose_costs` how bad it is that the word crosses
    only one other. Both are in hundredths of a cell of board area, and may be left empty.
    """

    pool: tuple[str, ...]
    count: int
    required: int
    max_width: int = DEFAULT_LIMIT.width
    max_height: int = DEFAULT_LIMIT.height
    gains: tuple[int, ...] = ()
    loose_costs: tuple[int, ...] = ()
    limits: tuple[Limit, ...] = ()

    @classmethod
    def exactly(
        cls,
        words: Iterable[str],
        max_width: int = DEFAULT_LIMIT.width,
        max_height: int = DEFAULT_LIMIT.height,
    ) -> "Request":
        pool = tuple(sorted(words, key=lambda word: (-len(word), word)))
        return cls(pool, len(pool), len(pool), max_width, max_height)

    @property
    def sides(self) -> tuple[int, int]:
        """The limit's long side and short side. A solver may turn a board to fit them."""
        return max(self.max_width, self.max_height), min(self.max_width, self.max_height)

    def upright(self, placements: Iterable[Placement]) -> Board:
        """Makes the board, turned to be wide rather than tall if the size limit allows."""
        board = Board.around(placements)
        if board.width >= board.height:
            fits = board.width <= self.max_width and board.height <= self.max_height
            return board if fits else board.turned()
        fits_turned = board.height <= self.max_width and board.width <= self.max_height
        return board.turned() if fits_turned else board
