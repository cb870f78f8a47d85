"""Reads the rows of a word list that is JSON, in the shapes that people publish."""

import json
from pathlib import Path
from typing import Any

from levelgen.support.errors import FileError
from levelgen.words.importing.cells import Row, column_named, tidy

_SUFFIXES = (".json", ".jsonl", ".ndjson")


def json_rows(text: str, path: Path) -> list[Row] | None:
    """A row for each entry, under a header if the entries name their parts. None if not JSON."""
    if not text.lstrip().startswith(("[", "{")) and path.suffix.lower() not in _SUFFIXES:
        return None
    try:
        return _rows(_entries(_parsed(text), path))
    except json.JSONDecodeError as error:
        if path.suffix.lower() not in _SUFFIXES and not text.lstrip("[{ \t\n").startswith('"'):
            return None  # a title in brackets
        place = f"line {error.lineno}, column {error.colno}"
        raise FileError(path, f"is not valid JSON: {error.msg}.", place) from error
    except (RecursionError, ValueError) as error:
        raise FileError(path, "holds a value too large or too deeply nested.") from error


def _parsed(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        lines = [line for line in text.split("\n") if line.strip()]
        if error.msg != "Extra data" or len(lines) == 1:
            raise
        try:
            return [json.loads(line) for line in lines]  # JSON Lines
        except json.JSONDecodeError:
            raise error from None


def _entries(value: Any, path: Path) -> list[Any]:
    if isinstance(value, list):
        return value
    if not isinstance(value, dict):
        raise FileError(path, 'is not a list of words, such as ["cat", "dog"].')
    lists = [key for key, inner in value.items() if isinstance(inner, list)]
    named = [key for key in lists if column_named(key) == "word"]
    if len(lists) == 1:
        return list(value[lists[0]])
    if named:
        return list(value[named[0]])
    if lists:
        if all(len(key) == 1 or key.isdigit() for key in value):  # by first letter, or by length
            return [entry for key in lists for entry in value[key]]
        raise FileError(path, 'has several lists. Name the one with the words "words".')
    if all(isinstance(inner, dict) for inner in value.values()):
        return [{"word": word} | inner for word, inner in value.items()]
    if len(value) > 1 and all(inner in (1, None, "") for inner in value.values()):
        return list(value)  # a set of words
    if all(isinstance(inner, str) and not inner.isdigit() for inner in value.values()):
        return [{"word": word, "meaning": meaning} for word, meaning in value.items()]
    return [list(pair) for pair in value.items()]


def _rows(entries: list[Any]) -> list[Row]:
    titles = list(dict.fromkeys(key for e in entries if isinstance(e, dict) for key in e))
    if not titles and not any(isinstance(entry, list) for entry in entries):
        titles = ["word"]  # so that the word WORD is not taken for a header
    rows = [Row(0, [tidy(title) for title in titles])] if titles else []
    for number, entry in enumerate(entries, 1):
        if isinstance(entry, dict):
            cells = [_text(entry.get(title), title) for title in titles]
        else:
            cells = [_text(part) for part in (entry if isinstance(entry, list) else [entry])]
        if any(cells):
            rows.append(Row(number, cells))
    return rows


def _text(value: Any, title: str = "") -> str:
    if isinstance(value, list):
        return (" | " if column_named(title) == "meaning" else " ").join(map(_text, value))
    if isinstance(value, float):
        return f"{value:.15e}"  # so that 1.234 cannot be taken for a thousand and more
    # A lone surrogate, which JSON can spell, could not be stored.
    return "" if value is None else tidy(str(value).encode(errors="replace").decode())
