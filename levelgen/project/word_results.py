"""What looking up and editing words give back."""

from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from levelgen.model.level import Level

if TYPE_CHECKING:
    from levelgen.words.change import Change


class Uses(NamedTuple):
    """Where a word is, among the `searched` levels of the pack or released file `source`."""

    word: str
    source: Path
    searched: int
    levels: dict[int, Level]
    days: list[date]


@dataclass(frozen=True)
class WordEdit:
    """`levels` and `days` are released ones that the next build repairs; `pins` it may refuse.

    `packs` has such levels for each named pack.
    """

    changes: "list[Change]"
    levels: list[int]
    days: list[date]
    pins: list[str]
    packs: dict[str, list[int]] = field(default_factory=dict, kw_only=True)

    @property
    def lifted_bans(self) -> list[str]:
        return list(dict.fromkeys(change.word for change in self.changes if change.lifts_ban))


@dataclass(frozen=True)
class Ban(WordEdit):
    """For each word that was named, the words that go with it and are still allowed."""

    relatives: dict[str, list[str]]
    look_alikes: dict[str, list[str]]


@dataclass(frozen=True)
class Import(WordEdit):
    """`notes` say how the file was read."""

    words_read: int
    meanings: int
    notes: list[str]


@dataclass(frozen=True)
class Upgrade(WordEdit):
    """`kin_of_banned` are new words that are allowed, though their family's headword is banned."""

    meanings: int
    kin_of_banned: list[str]
