"""What designers have done to a pack's levels by hand, and what they are offered and told."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from levelgen.model.level import Level
from levelgen.support.errors import LevelgenError

Aim = Literal["easier", "harder", "other"]


def aim_of(easier: bool, harder: bool) -> Aim:
    if easier and harder:
        raise LevelgenError("A level cannot be both easier and harder. Choose one.")
    return "easier" if easier else "harder" if harder else "other"


@dataclass
class LevelEdits:
    """`levels` are laid over the planned and the released ones, until a freeze releases them.

    `planned` has what a rerolled or moved released level was before. New levels are still planned
    from that, so that they stay as they were. `seen` has the fingerprints of levels that someone
    has looked at, and `locked` the words that a new layout leaves in place.
    """

    path: Path = Path()
    levels: dict[int, Level] = field(default_factory=dict)
    planned: dict[int, Level] = field(default_factory=dict)
    locked: dict[int, frozenset[str]] = field(default_factory=dict)
    seen: dict[int, str] = field(default_factory=dict)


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
