"""The one error that users see."""

from collections.abc import Sequence
from pathlib import Path


class LevelgenError(Exception):
    """Bad input or a request that cannot be met. The text says where, what, and what to do."""


class FileError(LevelgenError):
    """An error that keeps its file and its place in that file as data."""

    def __init__(self, file: Path, cause: str, place: str | None = None) -> None:
        super().__init__(file, cause, place)
        self.file, self.cause, self.place = file, cause, place

    def __str__(self) -> str:
        return ": ".join(filter(None, [str(self.file), self.place, self.cause]))


def some_of(items: Sequence[object], most: int = 5) -> str:
    """The first few items, for a message that must stay readable."""
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
