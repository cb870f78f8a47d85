"""Gives a pack its level maker. An event's maker builds each level around its theme."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from levelgen.definitions import Tier
from levelgen.layout.solver import Solver
from levelgen.model.level import Level
from levelgen.plan.dial_table import allowed_words, dial_words
from levelgen.plan.index import WordIndex
from levelgen.plan.inputs import Inputs
from levelgen.plan.maker import MOST_SPARE, WIDE_SAMPLE, Maker
from levelgen.plan.order import LevelOrder
from levelgen.plan.proposal import Proposal
from levelgen.support.progress import Progress

# This many of the best candidates are searched for a board with two theme words. Those further
# down leave out too many easy words, or miss the level's difficulty.
LOOKED_AT = 24
WORN_OUT = 2  # a theme word that was the dial of so many levels in earlier packs
TRIED = 3  # so many of those with two theme words are laid out


def maker_for(inputs: Inputs, solver: Solver, progress: Progress) -> Maker:
    """Returns a maker that follows the pack's theme, and knows the boards that the pack avoids."""
    related, index = inputs.related, inputs.index
    if inputs.rules.theme:
        maker: Maker = ThemeMaker(index, solver, progress, related.earlier)
    else:
        maker = Maker(index, solver, progress)
    longest = max(tier.dial_length.most for tier in inputs.rules.tiers)
    for level in related.campaign:
        if len(level.dial) <= longest or inputs.rules.pins:
            # A theme has few good words, and those that the campaign passed over are the dullest.
            maker.history.avoid(level, uses_dial=not inputs.rules.theme)
    for level in related.earlier:
        maker.history.avoid(level)
    # A later pack was planned around this one, so its release must not move this one's levels.
    for level in related.later:
        maker.history.forbid(level)
    return maker


class ThemeMaker(Maker):
    """Prefers a theme word as the dial, and after that a second theme word on the board."""

    def __init__(
        self, index: WordIndex, solver: Solver, progress: Progress, earlier: Sequence[Level]
    ) -> None:
        """`earlier` has the levels of the named packs that come before this one."""
        super().__init__(index, solver, progress)
        self._earlier_dials = Counter(level.dial for level in earlier)
        self._spelling_two: dict[object, frozenset[str]] = {}

    def first_proposal(self, order: LevelOrder) -> Proposal | None:
        """No level is planned ahead, since each must know which theme words are left."""
        return None

    def make(self, order: LevelOrder) -> Level | None:
        if order.pin.dial:
            return super().make(order)
        with self.chooser.holding(order.pin.exclude):
            level = self._on_theme_dial(order) or self._on_other_dial(order)
        return level or super().make(order)

    def quick_search(self, order: LevelOrder) -> Level | None:
        level = None
        if order.dials is None and not order.pin.dial:
            level = super().quick_search(replace(order, dials=order.theme))
        return level or super().quick_search(order)

    def _on_theme_dial(self, order: LevelOrder) -> Level | None:
        """A word that players have met is the dial only when no other theme word can be.

        A dial that earlier packs have worn out is left alone, since its good boards are taken.
        """
        index, uses = self.index, self.history.word_uses
        seen = tuple(index.words[n] for n in index.numbers_of(order.theme) if uses[n])
        earlier = tuple(word for word in order.theme if self._earlier_dials[word])
        worn_out = tuple(word for word in earlier if self._earlier_dials[word] >= WORN_OUT)
        order = replace(order, dials=order.theme)
        for held in dict.fromkeys((seen + earlier, earlier, worn_out)):
            with self.chooser.holding((), held):
                if level := self._with_two(order) or self.search(order):
                    return level
        return None

    def _on_other_dial(self, order: LevelOrder) -> Level | None:
        """Theme words that no level has yet come first."""
        index, uses = self.index, self.history.word_uses
        unseen = frozenset(index.words[n] for n in index.numbers_of(order.theme) if not uses[n])
        for theme in dict.fromkeys(filter(None, (unseen, order.theme))):
            with_these = replace(order, theme=theme)
            if level := self._with_two(with_these, order.theme) or super().quick_search(with_these):
                return level
        return None

    def _with_two(self, order: LevelOrder, theme: frozenset[str] | None = None) -> Level | None:
        """Finds a board with a word of the order's theme, and two words of `theme` in all."""
        theme = theme or order.theme
        if not (dials := self._dials_spelling_two(order.tier, theme, order.dials)):
            return None
        order = replace(order, dials=dials)
        for proposal in islice(self._promising_two(order, theme), TRIED):
            level = self.accepted(order, proposal, self.lay_out(order, proposal))
            if level and self.looks_good(level.board) and _count(theme, level.board.words) > 1:
                return level
        return None

    def _promising_two(self, order: LevelOrder, theme: frozenset[str]) -> Iterator[Proposal]:
        most_spare = MOST_SPARE[self.solver.engine]
        for proposal in islice(
            self.chooser.proposals(order, order.words, WIDE_SAMPLE, most_spare), LOOKED_AT
        ):
            if _count(theme, proposal.request.pool[: proposal.request.count]) > 1:
                yield proposal

    def _dials_spelling_two(
        self, tier: Tier, theme: frozenset[str], among: frozenset[str] | None
    ) -> frozenset[str]:
        if (key := (tier, theme, among)) not in self._spelling_two:
            index = self.index
            names = [index.words[dial] for dial in dial_words(index, tier)]
            names = [name for name in names if among is None or name in among]
            in_theme = np.zeros(len(index.words), np.bool_)
            in_theme[index.numbers_of(theme)] = True
            starts, members = index.speller.spelled_by(names)
            owners = np.repeat(np.arange(len(names)), np.diff(starts))
            counts = np.bincount(
                owners[(in_theme & allowed_words(index, tier))[members]], minlength=len(names)
            )
            self._spelling_two[key] = frozenset(names[n] for n in np.flatnonzero(counts > 1))
        return self._spelling_two[key]


def _count(theme: frozenset[str], words: Iterable[str]) -> int:
    return len(theme.intersection(words))
