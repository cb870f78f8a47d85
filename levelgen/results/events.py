"""Reads events, as the game tracks them or as an analytics tool has wrapped them.

Each is first made a flat record of texts, with the game's own keys.
"""

import io
import json
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

from levelgen.results.intake import Intake, is_nothing, required_level
from levelgen.results.statistics import Tally
from levelgen.support.errors import FileError
from levelgen.words.importing.cells import number

Event = dict[str, str]

MAX_AMOUNT = 10**9  # of one event's hints or seconds
# The game's own names come first, then Google Analytics', Unity's and GameAnalytics'.
_STARTS = ("levelstarted", "levelstart", "start")
_FINISHES = ("levelfinished", "levelend", "levelcomplete", "levelcompleted", "complete")
_KINDS = dict.fromkeys(_STARTS, "start") | dict.fromkeys(_FINISHES, "finish")
_KINDS["wordrefused"] = "refusal"
_LEVEL_KEYS = ("level", "levelnumber", "levelname", "levelid")
_FAILURES = {"false", "0", "0.0", "no"}


def read_events(path: Path, text: str, intake: Intake) -> None:
    for place, stored in _objects(path, text):
        try:
            event = _unwrapped(stored, intake)
            if kind := kind_of(event, intake):
                hints, seconds = _amount(event, "hints"), _amount(event, "seconds")
                finish = Tally(
                    0, 1, hints or 0, int(hints is not None), seconds or 0, int(seconds is not None)
                )
                count_events(kind, event, finish, intake)
        except ValueError as error:
            raise FileError(path, f"{error}. Correct or delete it.", place) from error


def kind_of(event: Event, intake: Intake, times: int = 1) -> str | None:
    """Says whether it is a start, a finish or a refusal in this pack. Any other is left out."""
    kind = _KINDS.get(_plain(event["event"]))
    language, pack, variant = (event.get(key, "") for key in ("language", "pack", "variant"))
    if kind is None:
        intake.leave_out("other events", event["event"], times)
    elif kind == "finish" and event.get("success", "").lower() in _FAILURES:
        intake.leave_out("ends with no success", event["event"], times)
    elif intake.is_ours(language, pack, variant, times):
        return kind
    return None


def count_events(kind: str, event: Event, finishes: Tally, intake: Intake) -> None:
    """Counts as many of the event as `finishes` has.

    A player who leaves may come back, so only a finish has a level's whole hints and time.
    """
    times = finishes.finishes
    level = next((event[key] for key in _LEVEL_KEYS if not is_nothing(event.get(key, ""))), None)
    if kind == "refusal":
        intake.refuse(event.get("word", ""), times)
    elif level is None:
        intake.leave_out("events with no level", event["event"], times)
    else:
        tally = Tally(starts=times) if kind == "start" else finishes
        intake.count(event.get("variant", ""), required_level(level), event.get("board", ""), tally)


def parameters(stored: object) -> Event:
    """Returns a JSON object's values as texts. A warehouse may keep the object as a text."""
    if isinstance(stored, str):
        try:
            stored = None if is_nothing(stored) else json.loads(stored)
        except (ValueError, RecursionError) as error:
            raise ValueError("the event's parameters are not JSON") from error
    if stored is None:
        return {}
    if not isinstance(stored, dict):
        raise ValueError("the event's parameters are not a JSON object")
    return {_plain(key): str(value).strip() for key, value in stored.items() if value is not None}


def _plain(name: str) -> str:
    """Tools spell one name as level_start, levelStart or LEVEL_START."""
    return name.lower().replace("_", "").replace(" ", "")


def _objects(path: Path, text: str) -> Iterator[tuple[str, object]]:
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


def _unwrapped(stored: object, intake: Intake) -> Event:
    match stored:
        case {"event": str()}:
            return parameters(stored)
        case {"event_name": str(name), "event_params": list(pairs)}:
            return {**parameters(dict(map(_bigquery_pair, pairs))), "event": name}
        case {"event_name": str(name)}:
            return {**parameters(stored), "event": name}
        case {"EVENT_NAME": str(name), "EVENT_JSON": inner}:
            return {**parameters(inner), "event": name}
        case {"data": {"category": "progression", "event_id": str(name)} as data}:
            status, *path = name.split(":")
            own = parameters(data.get("custom_fields"))
            return {**({} if "level" in own else intake.progression(path)), **own, "event": status}
        case {"data": {"category": str(category)}}:
            return {"event": category}
    raise ValueError('is not an object with an "event", nor an event of a tool that is known')


def _bigquery_pair(pair: object) -> tuple[str, Any]:
    """A value has a field for each type, and only one of them is set."""
    match pair:
        case {"key": str(key), "value": dict(fields)}:
            types = ("string_value", "int_value", "double_value", "float_value")
            return key, next((fields[t] for t in types if fields.get(t) is not None), None)
        case {"key": str(key)}:
            return key, None
    raise ValueError('one of the "event_params" has no "key"')


def _amount(event: Mapping[str, str], key: str) -> float | None:
    text = event.get(key, "")
    if not text:
        return None
    amount = number(text, ".")
    if amount is None or not 0 <= amount <= MAX_AMOUNT:
        raise ValueError(f'"{key}" is not a number from 0 to {MAX_AMOUNT:,}')
    return amount
