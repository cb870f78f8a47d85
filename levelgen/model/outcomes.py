"""What the library's functions return."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path

from levelgen.model.fault import Fault

Figures = dict[str, float | None]


@dataclass(frozen=True)
class BuildResult:
    """`repairs` has a sentence for each released level or daily word that had to change."""

    folder: Path
    figures: Figures
    repairs: list[str]


@dataclass(frozen=True)
class Findings:
    """Every fault as data, and the figures of each pack that could be read.

    The `warnings` are about the menus' text, with which the games still work.
    """

    faults: list[Fault]
    figures: dict[str, Figures]
    warnings: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class NewLanguage:
    """The two files that were written, and how many levels the words are enough for."""

    definitions: Path
    text: Path
    board_words: int
    bonus_words: int
    levels: int


@dataclass(frozen=True)
class UnreviewedWord:
    """With the first level and the first day that ask for it, if any do."""

    word: str
    score: int
    level: int | None
    day: date | None


@dataclass(frozen=True)
class AppResult:
    """The studio has edited the `kept` files. The `outdated` ones have a .new beside them."""

    folder: Path
    kept: list[Path]
    outdated: list[Path]
