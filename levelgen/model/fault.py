"""Something that is wrong with a pack, as data."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal

from levelgen.support.errors import FileError, LevelgenError

FaultKind = Literal[
    "level", "unreadable", "numbering", "word list", "guess", "manifest", "atlas", "font", "target"
]


@dataclass(frozen=True)
class Fault:
    """`place` is where in the file, such as "line 3". `level` is the players' number."""

    kind: FaultKind
    file: Path
    message: str
    place: str | None = None
    level: int | None = None

    @classmethod
    def of(
        cls, kind: FaultKind, file: Path, error: LevelgenError, level: int | None = None
    ) -> "Fault":
        """An error that came up in reading `file`. The error may name another file itself."""
        if isinstance(error, FileError):
            return cls(kind, error.file, error.cause, error.place, level)
        return cls(kind, file, str(error).removeprefix(f"{file}: "), None, level)

    def __str__(self) -> str:
        return str(FileError(self.file, self.message, self.place))
