"""All that decides a pack's levels, and a warning for the tags in it that may be misspelt."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from functools import cached_property
from typing import TYPE_CHECKING

from levelgen.definitions import GuessRules, PackRules
from levelgen.model.language import Language
from levelgen.model.level import Level
from levelgen.model.level_edits import LevelEdits
from levelgen.model.lexicon import TONE_TAGS, Lexicon
from levelgen.model.limits import BoardLimit
from levelgen.model.released import LevelFile, Released
from levelgen.support.progress import Progress

if TYPE_CHECKING:
    from levelgen.plan.index import WordIndex


@dataclass(frozen=True)
class Related:
    """Other packs' levels: those to avoid, and those of a variant's base.

    A named pack avoids the `campaign`, the named packs that are `earlier` in its language's order,
    and what the `later` ones have released. `followed` are a variant's released levels that have
    changed with the base's.
    """

    campaign: Sequence[Level] = ()
    earlier: Sequence[Level] = ()
    later: Sequence[Level] = ()
    base: Sequence[LevelFile] = ()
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
        for level, *_ in self.related.base:
            limit = limit.at_least(level.board.width, level.board.height)
        return limit

    @cached_property
    def index(self) -> "WordIndex":
        from levelgen.plan.index import WordIndex  # This loads numpy.

        if self.sibling and self.sibling.lexicon is self.lexicon:
            return self.sibling.index
        return WordIndex(self.lexicon, self.language.alphabet)


def note_unknown_tags(inputs: Inputs, progress: Progress) -> None:
    """The tones are always known: a new language's words have no tags yet."""
    rules, guess, lexicon = inputs.rules, inputs.guess, inputs.lexicon
    named = rules.tags_off_list.union(
        *(tier.tags_off_dials | tier.tags_off_boards for tier in rules.tiers),
        *((guess.tags_off_answers, guess.tags_off_days) if guess else ()),
    )
    if named <= TONE_TAGS:
        return
    known = TONE_TAGS.union(*{entry.tags for entry in lexicon.entries}, *lexicon.hidden.values())
    for tag in sorted(named - known):
        close = get_close_matches(tag, sorted(known), n=1)
        advice = f"Did you mean '{close[0]}'?" if close else "Tag some words, or take it out."
        progress.note(f"{rules.path}: no word has the tag '{tag}', so it keeps none away. {advice}")
