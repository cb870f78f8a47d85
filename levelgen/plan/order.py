"""One level to be made, and what is asked of it."""

from dataclasses import dataclass

from levelgen.definitions import PackRules, Pin, Span, Tier
from levelgen.model.level import Board
from levelgen.model.limits import BoardLimit

NO_PIN = Pin()


@dataclass(frozen=True)
class LevelOrder:
    """The board must hold a word of `theme`, if there is one, and its dial must be in `dials`."""

    number: int
    tier: Tier
    random_stream: int
    pin: Pin = NO_PIN
    theme: frozenset[str] = frozenset()
    dials: frozenset[str] | None = None
    difficulty_first: bool = False  # a designer asked for this difficulty, so other aims give way

    @classmethod
    def of(cls, rules: PackRules, number: int, random_stream: int) -> "LevelOrder":
        pin = rules.pins.get(number, NO_PIN)
        return cls(number, rules.tier(number), random_stream, pin, rules.theme)

    @property
    def max_board(self) -> BoardLimit:
        return self.pin.max_board or self.tier.max_board

    @property
    def words(self) -> Span:
        """The level may have this many words: the tier's range, raised to hold the pinned ones."""
        least, most = (max(limit, len(self.pin.words)) for limit in self.tier.words)
        if self.pin.include and not self.pin.dial:
            most = max(most, len(self.pin.words) + 1)
        return Span(least, most)

    @property
    def beat(self) -> int:
        return self.tier.beat(self.number)

    def shaped(self, board: Board) -> Board:
        """The solvers give wide boards. In a portrait tier they are turned, if they then fit."""
        is_wide = board.width > board.height
        can_turn = self.max_board.holds(board.height, board.width)
        return board.turned() if self.tier.portrait and is_wide and can_turn else board
