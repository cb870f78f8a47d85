"""All that decides a pack's levels."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from levelgen.definitions import GuessRules, PackRules
from levelgen.model.language import Language
from levelgen.model.level import Level
from levelgen.model.level_edits import LevelEdits
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import BoardLimit
from levelgen.model.released import LevelFile, Released
from levelgen.words.index import WordIndex


@dataclass(frozen=True)
class Related:
    """Other packs' levels: those to avoid, and those of a variant's base.

    `followed` are a variant's released levels that have changed with the base's.
    """

    avoided: Callable[[], Sequence[Level]] = tuple
    base: Callable[[], Sequence[LevelFile]] = tuple
    followed: Sequence[int] = ()


@dataclass(frozen=True)
class Inputs:
    """`guess` is None for a pack with no guessing game. `sibling` is a pack of its language."""

    language: Language
    lexicon: Lexicon
    rules: PackRules
    guess: GuessRules | None
    released: Released
    seed: int
    edits: LevelEdits = field(default_factory=LevelEdits)
    related: Related = field(default_factory=Related, kw_only=True)
    sibling: "Inputs | None" = field(default=None, kw_only=True)

    @property
    def last_level(self) -> int:
        """Released levels count, even past the last tier."""
        return max(self.rules.level_count, len(self.released.levels))

    @property
    def limit(self) -> BoardLimit:
        """The pack's board limit, widened for levels that were released under a larger one."""
        limit = self.rules.limit
        boards = (file.level.board for file in self.released.levels if not file.is_faulty)
        for size in {(board.width, board.height) for board in boards}:
            limit = limit.at_least(*size)
        for level, *_ in self.related.base():
            limit = limit.at_least(level.board.width, level.board.height)
        return limit

    @cached_property
    def index(self) -> WordIndex:
        if self.sibling and self.sibling.lexicon is self.lexicon:
            return self.sibling.index
        return WordIndex(self.lexicon, self.language.alphabet)
