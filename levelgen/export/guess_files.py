"""The guessing game's files in a pack: its answers and its daily words."""

import json
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import Any

from levelgen.export.word_files import read_line
from levelgen.support.errors import FileError
from levelgen.support.text_files import compact_json
from levelgen.support.toml_files import refuse_newer

GUESS_FORMAT = 1
ANSWERS_FILE, DAILY_FILE = "guess/answers.json", "guess/daily.json"


def guess_files(answers: Sequence[str], days: Mapping[date, str]) -> dict[str, bytes]:
    contents: dict[str, dict[str, object]] = {
        ANSWERS_FILE: {"answers": answers},
        DAILY_FILE: {"start": min(days).isoformat(), "days": [days[day] for day in sorted(days)]},
    }
    return {
        name: compact_json({"format": GUESS_FORMAT, **fields}).encode()
        for name, fields in contents.items()
    }


def read_answers(folder: Path) -> list[str]:
    """Reads the answers. A pack with no guessing game has none."""
    return _read(folder / ANSWERS_FILE, "answers")[1]


def read_days(folder: Path) -> dict[date, str]:
    """Reads the daily words. A pack with no guessing game has none."""
    fields, words = _read(folder / DAILY_FILE, "days")
    try:
        start = date.fromisoformat(fields["start"]) if words else date.min
        return {start + timedelta(at): word for at, word in enumerate(words)}
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise FileError(folder / DAILY_FILE, '"start" is not a date.') from error


def _read(path: Path, key: str) -> tuple[dict[str, Any], list[str]]:
    """Returns all of the file's fields, and the list of words under `key`."""
    if not path.exists():
        return {}, []
    try:
        fields = json.loads(read_line(path))
    except (ValueError, RecursionError) as error:
        raise FileError(path, f"is not JSON ({error}).") from error
    fields = fields if isinstance(fields, dict) else {}
    refuse_newer(path, fields.get("format"), GUESS_FORMAT)
    words = fields.get(key)
    if not words or not isinstance(words, list) or not all(isinstance(w, str) for w in words):
        raise FileError(path, f'"{key}" is not a list of words.')
    return fields, words
