"""All that decides a pack's levels."""

from dataclasses import dataclass, field
from functools import cached_property

from levelgen.definitions import GuessRules, PackRules
from levelgen.model.language import Language
from levelgen.model.level_edits import LevelEdits
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import BoardLimit
from levelgen.model.released import Released
from levelgen.words.index import WordIndex


@dataclass(frozen=True)
class Inputs:
    """`guess` is None for a pack with no guessing game."""

    language: Language
    lexicon: Lexicon
    rules: PackRules
    guess: GuessRules | None
    released: Released
    seed: int
    edits: LevelEdits = field(default_factory=LevelEdits)

    @property
    def last_level(self) -> int:
        """Released levels count, even past the last tier."""
        return max(self.rules.level_count, len(self.released.levels))

    @property
    def limit(self) -> BoardLimit:
        """The pack's board limit, widened for levels that were released under a larger one."""
        limit = self.rules.limit
        for level, _, is_faulty in self.released.levels:
            if not is_faulty:
                limit = limit.at_least(level.board.width, level.board.height)
        return limit

    @cached_property
    def index(self) -> WordIndex:
        return WordIndex(self.lexicon, self.language.alphabet)
