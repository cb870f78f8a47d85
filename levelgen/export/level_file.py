"""A level file, exactly as libGDX Word Connect games read it. See docs/reference/formats.md."""

import json
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from levelgen.model.level import Board, Direction, Level, Placement
from levelgen.model.lexicon import Lexicon
from levelgen.model.released import LevelFile
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import compact_json

LEVELS_FOLDER = "levels"
MAX_LEVEL_BYTES = 1 << 14  # the fullest board takes under 500
_ACROSS: Direction = "across"
_DOWN: Direction = "down"
_KEYS = {"a": _ACROSS, "d": _DOWN}
_ENTRY = re.compile(r"(\d{1,10}),(-?\d{1,3}),(-?\d{1,3})", re.ASCII)
# A file that is spaced and ordered as ours are is read without a JSON parser, many times faster.
_OUR_ENTRY = rb'"\d{1,10},\d{1,3},\d{1,3}"'
_OUR_LIST = rb"\[(%s(?:,%s)*)\]" % (_OUR_ENTRY, _OUR_ENTRY)
_AS_WE_WRITE = re.compile(
    rb'\{"a":%s,"d":%s,"o":"(\d{1,3}),(\d{1,3}),([A-Z\x80-\xff]{1,64})"\}' % (_OUR_LIST, _OUR_LIST)
)
_OUTLINE = re.compile(r"(\d{1,3}),(\d{1,3}),([^,]{1,64})", re.ASCII)


def level_name(number: int) -> str:
    """A level's file within its pack's folder. Players count from 1, and the files from 0."""
    return f"{LEVELS_FOLDER}/{number - 1}"


def level_file(level: Level, lexicon: Lexicon) -> LevelFile:
    return LevelFile(level, encode_level(level, lambda word: lexicon.by_word[word].id))


def encode_level(level: Level, id_of: Callable[[str], int]) -> bytes:
    board = level.board
    fields: dict[str, Any] = {
        key: [f"{id_of(p.word)},{p.x},{p.y}" for p in board.placements if p.direction == direction]
        for key, direction in _KEYS.items()
    }
    fields["o"] = f"{board.width},{board.height},{level.dial}"
    return compact_json(fields).encode()


class _Fields(NamedTuple):
    """A level file's content. `numbers` has each word's id, x and y in turn."""

    width: int
    height: int
    dial: str
    numbers: list[int]
    directions: list[Direction]

    def level(self, words: Iterable[str]) -> Level:
        rows = zip(words, self.numbers[1::3], self.numbers[2::3], self.directions, strict=True)
        return Level(self.dial, Board(self.width, self.height, tuple(map(_placement, rows))))


# This skips the named tuple's own constructor, which is written in Python.
_placement: Callable[[tuple[str, int, int, Direction]], Placement] = partial(
    tuple.__new__, Placement
)


def decode_level(data: bytes, spellings: Mapping[int, str]) -> Level:
    """The level as its file states it, valid or not."""
    fields = _parse(data)
    try:
        return fields.level([spellings[number] for number in fields.numbers[::3]])
    except KeyError as unknown:
        raise LevelgenError(f"the word id {unknown} is not in words.txt") from None


def decode_with_words(data: bytes, words: Sequence[str]) -> Level:
    """Decodes a level from its file and its board's words in order, with no word list."""
    fields = _parse(data)
    if len(fields.directions) != len(words):
        raise LevelgenError(f"it names {len(words)} words for {len(fields.directions)} ids")
    return fields.level(words)


def word_ids(files: Sequence[bytes]) -> list[int]:
    """The ids in all of these files, in the order of their boards' words."""
    if all(map(_AS_WE_WRITE.fullmatch, files)):
        return list(map(int, re.findall(rb'"(\d+),\d+,\d+"', b"".join(files))))
    return [number for data in files for number in _parse(data).numbers[::3]]


def _parse(data: bytes) -> _Fields:
    if ours := _AS_WE_WRITE.fullmatch(data):
        across, down, width, height, dial = ours.groups()
        numbers = list(map(int, b",".join((across, down)).replace(b'"', b"").split(b",")))
        directions = [_ACROSS] * (across.count(b'"') // 2) + [_DOWN] * (down.count(b'"') // 2)
        with suppress(UnicodeDecodeError):
            return _Fields(int(width), int(height), dial.decode(), numbers, directions)
    return _parse_json(data)


def _parse_json(data: bytes) -> _Fields:
    try:
        fields = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise LevelgenError(f"the file is not JSON in UTF-8 ({error})") from error
    if not isinstance(fields, dict) or not all(isinstance(fields.get(k), list) for k in _KEYS):
        raise LevelgenError('the file lacks the list "a" or "d"')
    outline = _OUTLINE.fullmatch(fields["o"]) if isinstance(fields.get("o"), str) else None
    if not outline:
        raise LevelgenError('"o" is not width,height,DIAL')
    parsed = _Fields(int(outline[1]), int(outline[2]), outline[3], [], [])
    for key, direction in _KEYS.items():
        for text in fields[key]:
            if not (entry := isinstance(text, str) and _ENTRY.fullmatch(text)):
                raise LevelgenError(f"{str(text)[:40]!r} is not wordId,x,y")
            parsed.numbers.extend(map(int, entry.groups()))
            parsed.directions.append(direction)
    return parsed
