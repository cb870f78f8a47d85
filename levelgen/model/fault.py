"""Something that is wrong with a pack, as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from levelgen.support.errors import FileError, LevelgenError

FaultKind = Literal[
    # `check` finds these in any pack.
    "level", "unreadable", "numbering", "repeat", "word list", "guess", "manifest", "atlas", "font",
    "target",
    # The gate finds these by comparing a built pack with its workspace.
    "stale", "short", "missing", "orphan", "children", "unfrozen", "unreviewed", "no filter",
]  # fmt: skip


@dataclass(frozen=True)
class Fault:
    """`place` is where in the file, such as "line 3", and `level` is the players' number.

    `remedy` is the command that mends the fault, if one does.
    """

    kind: FaultKind
    file: Path
    message: str
    place: str | None = None
    level: int | None = None
    remedy: str | None = None

    @classmethod
    def of(
        cls, kind: FaultKind, file: Path, error: LevelgenError, level: int | None = None
    ) -> "Fault":
        """An error that came up in reading `file`. The error may name another file itself."""
        if isinstance(error, FileError):
            return cls(kind, error.file, error.cause, error.place, level)
        return cls(kind, file, str(error).removeprefix(f"{file}: "), None, level)

    def __str__(self) -> str:
        text = str(FileError(self.file, self.message, self.place))
        return f"{text} Run `{self.remedy}`." if self.remedy else text
