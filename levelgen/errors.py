"""The one error that users see."""

from collections.abc import Sequence


class LevelgenError(Exception):
    """Bad input or a request that cannot be met. The text says where, what, and what to do."""


def some_of(items: Sequence[object], most: int = 5) -> str:
    """The first few items, for a message that must stay readable."""
    shown = ", ".join(map(str, items[:most]))
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
