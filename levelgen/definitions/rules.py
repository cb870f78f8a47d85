"""What a definitions file says. docs/reference/definitions.md explains each field."""

from bisect import bisect_left
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from levelgen.model.language import Language
from levelgen.model.level import Board, Level, dial_key
from levelgen.model.lexicon import HARD
from levelgen.model.limits import BoardLimit
from levelgen.model.pack import Chapter, Listing, pack_option
from levelgen.support.errors import LevelgenError


class Span(NamedTuple):
    """A range with both ends included."""

    least: int
    most: int

    def __str__(self) -> str:
        return str(self.least) if self.least == self.most else f"{self.least}-{self.most}"

    def holds(self, value: int) -> bool:
        return self.least <= value <= self.most

    def at(self, percent: int) -> int:
        """Returns the whole number that lies this far along the way from `least` to `most`."""
        return self.least + ((self.most - self.least) * percent + 50) // 100


@dataclass(frozen=True)
class Tier:
    """The rules and aims for a run of levels."""

    levels: Span
    dial_length: Span
    dial_score: Span
    max_score: int
    min_word_length: int
    words: Span
    max_board: BoardLimit
    portrait: bool
    word_gap: int
    hard_word_gap: int
    dial_gap: int
    max_word_uses: int
    max_shared: int
    max_score_4_words: int
    min_easy_share: int
    rhythm: tuple[int, ...]
    difficulty: Span | None
    hit_rate: int
    coverage: int
    max_shortest_word: int
    prove_smallest: bool
    tags_off_dials: frozenset[str]
    tags_off_boards: frozenset[str]

    @property
    def label(self) -> str:
        return f"level{'' if self.levels.least == self.levels.most else 's'} {self.levels}"

    def beat(self, number: int) -> int:
        """How hard level `number` should be within this tier, from 0 to 100."""
        return self.rhythm[(number - 1) % len(self.rhythm)]

    @property
    def longest_word_gap(self) -> int:
        return max(self.word_gap, self.hard_word_gap)

    def gap(self, score: int) -> int:
        """How many levels later a word of this score may return."""
        return self.longest_word_gap if score >= HARD else self.word_gap

    def most_hard_words(self, count: int) -> int:
        """How many of a board's `count` words may have score 3 or 4."""
        return count * (100 - self.min_easy_share) // 100

    def most_shared_words(self, count: int, other_count: int) -> int:
        """Says how many words two boards of one dial may share, by `max_shared`."""
        percent = min(self.max_shared, 99)  # A repeated level is a fault, whatever the tier says.
        return percent * (count + other_count) // (100 + percent)


@dataclass(frozen=True)
class Pin:
    """What a designer fixed about one level.

    `difficulty`, `word_count` and `max_score` take the place of the tier's own.
    """

    dial: str | None = None
    include: tuple[str, ...] = ()
    exclude: tuple[str, ...] = ()
    max_board: BoardLimit | None = None
    board: Board | None = None
    difficulty: int | None = None
    word_count: Span | None = None
    max_score: int | None = None

    def applied_to(self, tier: Tier) -> Tier:
        if self.word_count:
            tier = replace(tier, words=self.word_count)
        if self.max_score:
            scores = Span(*(min(score, self.max_score) for score in tier.dial_score))
            tier = replace(tier, max_score=self.max_score, dial_score=scores)
        return tier

    @property
    def words(self) -> list[str]:
        """The words that the level is sure to hold."""
        drawn = self.board.words if self.board else []
        return list(dict.fromkeys([*filter(None, [self.dial]), *drawn, *self.include]))

    def is_met_by(self, level: Level) -> bool:
        board = level.board
        width, height = self.max_board or (board.width, board.height)
        return (
            set(board.words).issuperset(self.words)
            and set(board.words).isdisjoint(self.exclude)
            and dial_key(self.dial or level.dial) == dial_key(level.dial)
            and (self.board is None or self.board.letters() == board.letters())
            and (self.word_count is None or self.word_count.holds(len(board.words)))
            and board.width <= width
            and board.height <= height
        )


@dataclass(frozen=True)
class GuessRules:
    path: Path
    scores: tuple[int, ...]
    start: date
    days: int
    pins: Mapping[date, str]
    tags_off_answers: frozenset[str] = frozenset()
    tags_off_days: frozenset[str] = frozenset()


@dataclass(frozen=True)
class PackRules:
    """What a pack's levels are to be like. `chapters` has the names by their first levels.

    With a `theme`, every board holds one of its words. Only a named pack has a `listing`, and only
    a variant has `remade`: the levels that it does not take from its base.
    """

    path: Path
    name: str
    tiers: tuple[Tier, ...]
    pins: Mapping[int, Pin]
    limit: BoardLimit
    chapters: Mapping[int, str]
    seed: int | None
    tags_off_list: frozenset[str] = frozenset()
    theme: frozenset[str] = frozenset()
    listing: Listing | None = None
    avoids_campaign: bool = False
    remade: tuple[Span, ...] = ()

    @property
    def option(self) -> str:
        return pack_option(self.name, is_named=self.listing is not None)

    def is_own(self, number: int) -> bool:
        """Says whether the pack makes this level itself, as all do but a variant."""
        return not self.remade or any(span.holds(number) for span in self.remade)

    def require_own(self, *numbers: int) -> None:
        """Refuses a change to a level that a variant takes from its base."""
        for number in numbers:
            if self.listing and not self.is_own(number):
                raise LevelgenError(
                    f"{self.path}: level {number} is taken from {self.listing.base}. "
                    "Change it there, or give it a [[tier]] here."
                )

    @property
    def level_count(self) -> int:
        return self.tiers[-1].levels.most

    def tier(self, number: int) -> Tier:
        """Returns the level's tier, as its pin changes it.

        A released level past the end belongs to the last tier.
        """
        at = bisect_left(self.tiers, number, key=lambda tier: tier.levels.most)
        tier = self.tiers[min(at, len(self.tiers) - 1)]
        return self.pins[number].applied_to(tier) if number in self.pins else tier

    def chapters_to(self, last_level: int) -> list[Chapter]:
        """The chapters of a pack that ends at this level."""
        starts = [first for first in self.chapters if first <= last_level]
        spans = pairwise([*starts, last_level + 1])
        return [Chapter(self.chapters[first], first, after - 1) for first, after in spans]


class Theme(NamedTuple):
    """An event's theme as its file has it. The words are as they were typed."""

    tags: frozenset[str]
    words: tuple[str, ...]


class SceneSource(NamedTuple):
    """A chapter's picture file and line of text."""

    picture: Path | None
    line: str | None


@dataclass(frozen=True)
class Definition:
    """A language's file, with its main pack and its guessing game; or a named pack's file."""

    path: Path
    language: Language
    pack: PackRules
    guess: GuessRules | None
    theme: Theme | None = None
    background: Path | None = None
    scenes: Mapping[int, SceneSource] = field(default_factory=dict)
