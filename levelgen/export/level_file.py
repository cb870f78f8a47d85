"""A level file, exactly as libGDX Word Connect games read it. See docs/reference/formats.md."""

import json
import re
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from levelgen.model.level import Board, Direction, Level, Placement
from levelgen.model.lexicon import Lexicon
from levelgen.model.released import LevelFile
from levelgen.support.errors import LevelgenError
from levelgen.support.text_files import compact_json

LEVELS_FOLDER = "levels"
MAX_LEVEL_BYTES = 1 << 14  # the fullest board takes under 500
_KEYS: dict[str, Direction] = {"a": "across", "d": "down"}
_ENTRY = re.compile(r"(\d{1,10}),(-?\d{1,3}),(-?\d{1,3})", re.ASCII)
# In a file spaced and ordered as ours are, the ids can be picked out without parsing it.
_AS_WE_WRITE = re.compile(rb'\{"a":\[[\d",]*\],"d":\[[\d",]*\],"o":"\d+,\d+,[^\d",]+"\}')
_IDS = re.compile(rb'"(\d+),\d+,\d+"')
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


def decode_level(data: bytes, spellings: Mapping[int, str]) -> Level:
    """The level as its file states it, valid or not."""
    width, height, dial, entries = _parse(data)
    try:
        placements = [Placement(spellings[number], x, y, d) for number, x, y, d in entries]
    except KeyError as unknown:
        raise LevelgenError(f"the word id {unknown} is not in words.txt") from None
    return Level(dial, Board(width, height, tuple(placements)))


def decode_with_words(data: bytes, words: Sequence[str]) -> Level:
    """As `decode_level`, given the board's words in their order rather than by id."""
    width, height, dial, entries = _parse(data)
    if len(entries) != len(words):
        raise LevelgenError(f"it names {len(words)} words for {len(entries)} ids")
    placements = [
        Placement(word, x, y, d) for word, (_, x, y, d) in zip(words, entries, strict=True)
    ]
    return Level(dial, Board(width, height, tuple(placements)))


def word_ids(data: bytes) -> list[int]:
    """The ids in the file, in the order of its board's words."""
    if _AS_WE_WRITE.fullmatch(data):
        return list(map(int, _IDS.findall(data)))
    return [entry[0] for entry in _parse(data)[3]]


def _parse(data: bytes) -> tuple[int, int, str, list[tuple[int, int, int, Direction]]]:
    try:
        fields = json.loads(data.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise LevelgenError(f"the file is not JSON in UTF-8 ({error})") from error
    if not isinstance(fields, dict) or not all(isinstance(fields.get(k), list) for k in _KEYS):
        raise LevelgenError('the file lacks the list "a" or "d"')
    outline = _OUTLINE.fullmatch(fields["o"]) if isinstance(fields.get("o"), str) else None
    if not outline:
        raise LevelgenError('"o" is not width,height,DIAL')
    entries: list[tuple[int, int, int, Direction]] = []
    for key, direction in _KEYS.items():
        for text in fields[key]:
            if not (entry := isinstance(text, str) and _ENTRY.fullmatch(text)):
                raise LevelgenError(f"{str(text)[:40]!r} is not wordId,x,y")
            number, x, y = entry.groups()
            entries.append((int(number), int(x), int(y), direction))
    return int(outline[1]), int(outline[2]), outline[3], entries
