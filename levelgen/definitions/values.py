"""The values that every part of a definitions file has, and the collecting of their faults."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import date
from pathlib import Path

from levelgen.definitions.rules import Span
from levelgen.support.errors import LevelgenError


class FileFaults:
    """Collects the faults of a whole file, so that one run reports them all."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._lines: list[str] = []

    @contextmanager
    def at(self, place: str) -> Iterator[None]:
        try:
            yield
        except LevelgenError as error:
            self._lines.append(f"{self._path}: {place}: {error}")

    def stop_if_any(self) -> None:
        if self._lines:
            raise LevelgenError("\n".join(self._lines))


def parse_span(value: int | list[int]) -> Span:
    return Span(value, value) if isinstance(value, int) else Span(*value)


def rising_span(key: str, value: int | list[int]) -> Span:
    span = parse_span(value)
    if span.least > span.most:
        raise LevelgenError(f"{key} is {value}. Write the smaller number first.")
    return span


def parse_scores(value: int | list[int]) -> tuple[int, ...]:
    """Two numbers are a range, as everywhere. Any other list is the scores themselves."""
    if isinstance(value, list) and len(value) != len(Span._fields):
        return tuple(sorted(set(value)))
    least, most = rising_span("scores", value)
    return tuple(range(least, most + 1))


def parse_tags(value: str | Iterable[str]) -> frozenset[str]:
    return frozenset(tag.strip().lower() for tag in ([value] if isinstance(value, str) else value))


def parse_date(value: object) -> date:
    try:
        day = date.fromisoformat(str(value))
    except ValueError:
        raise LevelgenError(f"'{value}' is not a date such as 2027-01-31.") from None
    if not 2000 <= day.year <= 2200:
        raise LevelgenError(f"{day} is not within the years 2000 to 2200.")
    return day
