"""What designers have done to a pack's levels by hand, and what they are offered and told."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from levelgen.model.level import Level
from levelgen.support.errors import LevelgenError

_Value = TypeVar("_Value")
Aim = Literal["easier", "harder", "other"]


def aim_of(easier: bool, harder: bool) -> Aim:
    if easier and harder:
        raise LevelgenError("A level cannot be both easier and harder. Choose one.")
    return "easier" if easier else "harder" if harder else "other"


class Origin(NamedTuple):
    """The number that a moved level had, and whether it was an edit there."""

    number: int
    was_edited: bool


class Marks(NamedTuple):
    """All that a designer has done at one level's number. It all moves with the board."""

    level: Level | None = None
    locked: frozenset[str] | None = None
    seen: str | None = None
    origin: Origin | None = None


@dataclass
class LevelEdits:
    """The `levels` are laid over the planned and the released ones, until a freeze releases them.

    `over` has the fingerprint of the released board that each replaces. `planned` has what a frozen
    edit replaced: later levels are still planned from that, so that they stay as they were. `seen`
    has the fingerprint of each level that someone has looked at, followed by the reasons that they
    saw. `locked` has the words that a new layout leaves in place.
    """

    folder: Path = Path()
    levels: dict[int, Level] = field(default_factory=dict)
    over: dict[int, str] = field(default_factory=dict)
    origins: dict[int, Origin] = field(default_factory=dict)
    planned: dict[int, Level] = field(default_factory=dict)
    locked: dict[int, frozenset[str]] = field(default_factory=dict)
    seen: dict[int, str] = field(default_factory=dict)

    def file(self, number: int) -> Path:
        return self.folder / f"{number}.txt"

    def marks(self, n: int) -> Marks:
        return Marks(self.levels.get(n), self.locked.get(n), self.seen.get(n), self.origins.get(n))

    def with_marks(self, marks: Mapping[int, Marks]) -> "LevelEdits":
        return replace(
            self,
            levels=_updated(self.levels, {n: m.level for n, m in marks.items()}),
            locked=_updated(self.locked, {n: m.locked for n, m in marks.items()}),
            seen=_updated(self.seen, {n: m.seen for n, m in marks.items()}),
            origins=_updated(self.origins, {n: m.origin for n, m in marks.items()}),
        )


def _updated(old: Mapping[int, _Value], new: Mapping[int, _Value | None]) -> dict[int, _Value]:
    return {number: value for number, value in {**old, **new}.items() if value is not None}


@dataclass(frozen=True)
class Candidate:
    """A level that could take another's place.

    `hit_rate` and `coverage` are shares of the everyday words, as `model.coverage` defines them.
    `conflicts` has a sentence for each rule of its tier that it sets aside.
    """

    level: Level
    difficulty: float
    coverage: float
    conflicts: list[str]
    hit_rate: float


@dataclass(frozen=True)
class Move:
    """`sources` has, for each number that gets another level, the number that it had before.

    `effects` has a sentence for each thing that this does to the rules or to players.
    """

    sources: dict[int, int]
    effects: list[str]
