"""A pack in memory: a run of levels in one language, with all that a game needs to play them."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property
from typing import Literal, NamedTuple, get_args

from levelgen.model.anagrams import Anagrams
from levelgen.model.coverage import Coverage, coverage
from levelgen.model.difficulty import Play, play
from levelgen.model.economy import Economy
from levelgen.model.language import Language
from levelgen.model.level import Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import DEFAULT_LIMIT, BoardLimit
from levelgen.support.errors import LevelgenError, counted

PackKind = Literal["event", "daily", "kids", "variant"]
PACK_KINDS: tuple[PackKind, ...] = get_args(PackKind)
NAMED_PACKS = "packs"  # their folder in a workspace, in the output, in a release and in a site


@dataclass(frozen=True)
class Listing:
    """The fields are the manifest's keys in docs/reference/formats.md. None means not set."""

    kind: PackKind
    title: str
    start: date | None = None
    end: date | None = None
    yearly: bool | None = None
    reward: int | None = None
    base: str | None = None
    first: int | None = None
    last: int | None = None
    share: float | None = None
    economy: Economy | None = None


class Picture(NamedTuple):
    name: str
    data: bytes


def pack_option(name: str, *, is_named: bool) -> str:
    """What picks the pack on the command line."""
    return f"--pack {name}" if is_named else f"--lang {name}"


class Chapter(NamedTuple):
    name: str
    first: int
    last: int


class Scene(NamedTuple):
    """What makes a chapter a place: its picture and its line of text."""

    picture: Picture | None
    line: str | None


class GuessGame(NamedTuple):
    """The guessing game's answers, and its daily words, which have no holes."""

    answers: Sequence[str]
    days: Mapping[date, str]


@dataclass(frozen=True)
class Meanings:
    """`credit` is the line that the game shows under a designer's meanings.

    `spellings` has the words that a dictionary prints otherwise than their tiles do (frío).
    `headwords` has, for an inflection with no senses, the word whose senses it shows.
    """

    senses: Mapping[str, Sequence[str]] = field(default_factory=dict)
    credit: str = ""
    spellings: Mapping[str, str] = field(default_factory=dict)
    headwords: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True, repr=False)
class Pack:
    """Levels go by the players' numbers, from 1. A language's main pack has its code as name.

    `exact_files` holds the bytes of released levels, which must be written just as they were.
    Only a named pack has a `listing`. `theme` has the theme words that are on its boards.
    `scenes` goes by the chapters' first levels.
    """

    name: str
    language: Language
    lexicon: Lexicon
    levels: Mapping[int, Level]
    chapters: Sequence[Chapter] = ()
    limit: BoardLimit = DEFAULT_LIMIT
    guess: GuessGame | None = None
    meanings: Meanings = field(default_factory=Meanings)
    credits: str = ""
    exact_files: Mapping[int, bytes] = field(default_factory=dict)
    listing: Listing | None = None
    theme: frozenset[str] = frozenset()
    background: Picture | None = None
    scenes: Mapping[int, Scene] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Pack {self.name}: {counted(len(self.levels), 'level')}>"

    def level(self, number: int) -> Level:
        if number not in self.levels:
            raise LevelgenError(
                f"{self.name}: has no level {number}. It has {len(self.levels):,} levels."
            )
        return self.levels[number]

    def difficulty(self, number: int) -> float:
        return self.play(number).difficulty

    def play(self, number: int) -> Play:
        """The level's expected seconds and hints, and the word where players will stick."""
        return play(self.level(number), self.lexicon)

    def bonus_words(self, number: int) -> list[str]:
        """The words that the game accepts and that fill nothing, in alphabetical order."""
        level = self.level(number)
        return sorted(set(self._accepted.spelled_by(level.dial)).difference(level.board.words))

    def coverage(self, number: int) -> Coverage:
        """The everyday words that a player will try: those on the board, and those left out."""
        return coverage(self.level(number), self.lexicon)

    def chapter(self, number: int) -> str | None:
        """The name of the level's chapter, if it is in one."""
        at = bisect_right(self.chapters, number, key=lambda chapter: chapter.first)
        return self.chapters[at - 1].name if at and number <= self.chapters[at - 1].last else None

    @cached_property
    def _accepted(self) -> Anagrams:
        listed = (entry.word for entry in self.lexicon.entries if entry.is_listed)
        return Anagrams(word for word in listed if word not in self.lexicon.filtered)
