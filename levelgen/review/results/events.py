"""The game's own `track` events, one JSON object on each line."""

import io
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from levelgen.model.limits import MAX_LEVELS
from levelgen.model.player_results import Tally
from levelgen.review.results.reading import Reading
from levelgen.support.errors import FileError
from levelgen.words.cells import number as read_number
from levelgen.words.cells import whole_number

MAX_AMOUNT = 10**9  # of one event's hints or seconds
_EVENTS = ("level_started", "level_finished", "level_left", "word_refused")


def read_events(path: Path, text: str, reading: Reading) -> None:
    for place, event in _events(path, text):
        try:
            _count(event, reading)
        except ValueError as error:
            raise FileError(path, f"{error}. Correct or delete it.", place) from error


def _events(path: Path, text: str) -> Iterator[tuple[str, object]]:
    """A file that is one JSON array of events is read too."""
    line = 0
    try:
        if text.lstrip().startswith("["):
            yield from ((f"event {n}", event) for n, event in enumerate(json.loads(text), 1))
            return
        for line, row in enumerate(io.StringIO(text), 1):
            if row.strip():
                yield f"line {line}", json.loads(row.lstrip("\ufeff"))  # files may have been joined
    except (ValueError, RecursionError) as error:
        place = f"line {line or getattr(error, 'lineno', 1)}"
        raise FileError(path, "is not JSON. Each line must be one whole event.", place) from error


def _count(event: object, reading: Reading) -> None:
    if not isinstance(event, dict) or not isinstance(event.get("event"), str):
        raise ValueError('is not an object with an "event"')
    kind = event["event"].strip()
    if kind not in _EVENTS:
        reading.leave_out("other events", kind)
        return
    language, pack, variant = (_text(event, key) for key in ("language", "pack", "variant"))
    if not reading.is_ours(language, pack, variant):
        return
    if kind == "word_refused":
        reading.refuse(_text(event, "word"), 1)
        return
    # A warehouse may give back 3 as 3.0 or as "3".
    if (number := whole_number(str(event.get("level")), 1, MAX_LEVELS)) is None:
        raise ValueError(f'"level" is not a whole number from 1 to {MAX_LEVELS:,}')
    if kind == "level_started":
        reading.results.count(reading.variant_named(variant), number, Tally(starts=1))
    elif kind == "level_finished":
        # A player who leaves may come back, so only a finish has a level's whole hints and time.
        hints, seconds = _amount(event, "hints"), _amount(event, "seconds")
        tally = Tally(
            0, 1, hints or 0, int(hints is not None), seconds or 0, int(seconds is not None)
        )
        reading.results.count(reading.variant_named(variant), number, tally)


def _text(event: dict[str, Any], key: str) -> str:
    value = event.get(key)
    if value is not None and not isinstance(value, str):
        raise ValueError(f'"{key}" is not a string')
    return value or ""


def _amount(event: dict[str, Any], key: str) -> float | None:
    value = event.get(key)
    if value is None:
        return None
    amount = read_number(str(value), ".")
    if amount is None or not 0 <= amount <= MAX_AMOUNT:
        raise ValueError(f'"{key}" is not a number from 0 to {MAX_AMOUNT:,}')
    return amount
