"""The record of the levels and daily words that players have. See docs/reference/releasing.md."""

import json
import re
import unicodedata
from collections.abc import Callable, Mapping, Set
from datetime import date
from pathlib import Path
from typing import NamedTuple

from levelgen.export.level_file import decode_with_words, word_ids
from levelgen.model.level import Board, Level
from levelgen.model.lexicon import Lexicon
from levelgen.model.limits import LARGEST_LIMIT, MAX_LEVELS
from levelgen.model.pack import NAMED_PACKS
from levelgen.model.released import LevelFile, Released
from levelgen.model.validity import level_faults
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import MEGABYTE, file_hash, read_text, write_whole
from levelgen.support.toml_files import refuse_newer

RELEASED_FORMAT = 1
MAX_RELEASED_BYTES = 200 * MEGABYTE
_TITLE = re.compile(r"levelgen released, format (\d{1,9}), (?:language|pack) (\S+)")
_SKIPPED = LevelFile(Level("", Board(0, 0, ())), b"")


class _Line(NamedTuple):
    words: list[str]
    data: bytes
    is_faulty: bool


def write_released(path: Path, released: Released) -> None:
    write_whole(path, format_released(path, released))


def format_released(path: Path, released: Released) -> bytes:
    subject = "pack" if path.parent.name == NAMED_PACKS else "language"
    lines = [f"levelgen released, format {RELEASED_FORMAT}, {subject} {path.stem}"]
    lines += [f"start {released.start}"] if released.start else []
    for number, (level, data, is_faulty) in enumerate(released.levels, 1):
        words = level.board.words
        listed = " ".join(words) if all(map(str.isalpha, words)) else json.dumps(words)
        kind = "faulty" if is_faulty else "level"
        # Git merges changes to neighbouring levels only if a line stands between them.
        lines += [f"{kind} {number}\t{listed}\t{_on_one_line(data.decode())}", ""]
    lines += [f"day {day}\t{word}" for day, word in sorted(released.days.items())]
    lines.append(_last_line(released))
    return "\n".join([*lines, ""]).encode()


def read_released(path: Path, built: Set[str] = frozenset()) -> Released:
    """Nothing is released if there is no file.

    `built` are the hashes of files that a build wrote. Those boards were checked then, so a caller
    that goes on to `check_ids` can spare the time.
    """
    return _read(path, lambda line: _level_of(line, is_sound=file_hash(line.data) in built))


def read_released_beside(path: Path, checked: Mapping[bytes, Level]) -> Released:
    """As `read_released`, but levels that the caller has `checked` are not decoded again."""

    def level_of(line: _Line) -> LevelFile:
        level = checked.get(line.data)
        if level and level.board.words == line.words:
            return LevelFile(level, line.data, line.is_faulty)
        return _level_of(line)

    return _read(path, level_of)


def read_released_with(path: Path, words: Set[str]) -> tuple[dict[int, Level], dict[date, str]]:
    """The levels that hold one of the words, and all the days. No other level is decoded."""
    released = _read(
        path, lambda line: _SKIPPED if words.isdisjoint(line.words) else _level_of(line)
    )
    numbered = enumerate(released.levels, 1)
    return {n: file.level for n, file in numbered if file is not _SKIPPED}, released.days


def _read(path: Path, level_of: Callable[[_Line], LevelFile]) -> Released:
    released = Released()
    if not path.exists():
        return released
    lines = read_text(path, MAX_RELEASED_BYTES).rstrip().split("\n")
    number = 1
    try:
        title = _TITLE.fullmatch(lines[0].strip())
        if not title:
            raise ValueError("this is not the title of a released file")
        refuse_newer(path, int(title[1]), RELEASED_FORMAT)
        if title[2] != path.stem:
            raise ValueError(f"it is for the language '{title[2]}'")
        for number, line in enumerate(lines[1:-1], 2):  # noqa: B007
            _read_line(line.strip(), released, level_of)
        number = len(lines)
        if lines[-1] != _last_line(released):
            raise ValueError(f"the file is cut short: it should end '{_last_line(released)}'")
    except ValueError as error:
        raise LevelgenError(
            f"{path}: line {number}: is damaged: {error}. Restore it from version control."
        ) from error
    return released


def check_ids(path: Path, released: Released, lexicon: Lexicon) -> None:
    """Saved games hold ids, so a database that gives them to other words must not be used."""
    ids = word_ids([file.data for file in released.levels])
    words = [word for file in released.levels for word in file.level.board.words]
    for word_id, word in dict.fromkeys(zip(ids, words, strict=True)):
        entry = lexicon.by_word.get(word)
        if entry is None or entry.id != word_id:
            entry = lexicon.by_id.get(word_id) or entry
        if entry and (entry.id, entry.word) != (word_id, word):
            number = next(
                number
                for number, (level, data, _) in enumerate(released.levels, 1)
                if (word_id, word) in zip(word_ids([data]), level.board.words, strict=True)
            )
            raise LevelgenError(
                f"{path}: level {number}: has {word} as id {word_id}, but the word database "
                f"has {entry.word} as id {entry.id}. Use the database that it was made with."
            )


def _last_line(released: Released) -> str:
    return f"end of {len(released.levels)} levels and {len(released.days)} days"


def _on_one_line(text: str) -> str:
    """Another generator's spacing and line ends survive as a JSON string."""
    is_plain = (
        text == text.strip() and text.isprintable() and unicodedata.is_normalized("NFC", text)
    )
    return text if is_plain else json.dumps(text)


def _read_line(line: str, released: Released, level_of: Callable[[_Line], LevelFile]) -> None:
    head, *fields = line.split("\t")
    kind, _, name = head.partition(" ")
    if kind == "day" and len(fields) == 1 and fields[0].isalpha():
        released.days[date.fromisoformat(name)] = fields[0]
    elif kind == "start" and not fields:
        released.start = date.fromisoformat(name)
    elif kind in ("level", "faulty") and len(fields) == 2:
        if name != str(expected := len(released.levels) + 1):
            raise ValueError(f"level {expected} should be here")
        if expected > MAX_LEVELS:
            raise ValueError(f"there are more than the limit of {MAX_LEVELS:,} levels")
        listed, text = fields
        words = list(map(str, json.loads(listed))) if listed.startswith("[") else listed.split()
        data = (json.loads(text) if text.startswith('"') else text).encode()
        released.levels.append(level_of(_Line(words, data, kind == "faulty")))
    elif line:
        raise ValueError("this is neither a level nor a day (is a merge unfinished?)")


def _level_of(line: _Line, *, is_sound: bool = False) -> LevelFile:
    try:
        level = decode_with_words(line.data, line.words)
    except LevelgenError as error:
        raise ValueError(str(error)) from error
    if not (line.is_faulty or is_sound) and (faults := level_faults(level, limit=LARGEST_LIMIT)):
        raise ValueError(faults[0])
    return LevelFile(level, line.data, line.is_faulty)
