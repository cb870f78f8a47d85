"""What players already have of a pack."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from levelgen.model.level import Level


class LevelFile(NamedTuple):
    """A level with its file's exact bytes. Only an adopted level can be faulty."""

    level: Level
    data: bytes
    is_faulty: bool = False


@dataclass
class Released:
    """`start` is the date of a daily pack's first level."""

    levels: list[LevelFile] = field(default_factory=list)
    days: dict[date, str] = field(default_factory=dict)
    start: date | None = None
