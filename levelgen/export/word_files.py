"""A pack's files of words: the word lists, the guessing game's files and the meanings.

words.txt and vulgar.txt have one line each, with no byte-order mark and no final newline. The
meanings come in shards that are small enough to fetch one for a single word.
"""

import json
import re
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Any

from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Meanings
from levelgen.support.errors import FileError
from levelgen.support.text_files import MEGABYTE, compact_json, decode_as_spelled, read_bytes
from levelgen.support.toml_files import refuse_newer

WORDS_FILE, FILTER_FILE = "words.txt", "vulgar.txt"
MAX_LIST_BYTES = 64 * MEGABYTE
_ID = re.compile(r"-?[0-9]{1,10}")

MEANINGS_FORMAT = 1
INDEX_FILE, SPELLINGS_FILE = "meanings/index.json", "meanings/spellings.json"
# A shard is a few kilobytes, so that a tap on a word answers at once.
MEANINGS_IN_A_SHARD, HEADWORDS_IN_A_SHARD = 64, 1024


def word_list_files(lexicon: Lexicon) -> dict[str, bytes]:
    listed = (f"{entry.id}:{entry.word}" for entry in lexicon.entries if entry.is_listed)
    return {WORDS_FILE: ":".join(listed).encode(), FILTER_FILE: ",".join(lexicon.filtered).encode()}


def read_listed(folder: Path) -> list[tuple[int, str]]:
    """The ids and words of words.txt, in its order."""
    return list(_parse_listed(read_line(folder / WORDS_FILE).removesuffix(":"), folder))


@lru_cache(maxsize=2)  # `read_level` is often called for level after level of one pack
def _parse_listed(text: str, folder: Path) -> list[tuple[int, str]]:
    fields = text.split(":") if text else []
    for at in range(0, len(fields), 2):
        if not _ID.fullmatch(fields[at]) or not "".join(fields[at + 1 : at + 2]):
            pair = ":".join(fields[at : at + 2])[:40]
            raise FileError(
                folder / WORDS_FILE, f"{pair!r} is not id:WORD.", f"entry {at // 2 + 1}"
            )
    return list(zip(map(int, fields[::2]), fields[1::2], strict=True))


def read_filtered(folder: Path) -> dict[str, None]:
    """The words of vulgar.txt, as an ordered set."""
    return dict.fromkeys(filter(None, read_line(folder / FILTER_FILE).split(",")))


def read_line(path: Path) -> str:
    """The text as it is spelled, without what an editor may have put round it."""
    return decode_as_spelled(read_bytes(path, MAX_LIST_BYTES), str(path)).strip()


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
    """The guessing game's answers; none if the pack has no such game."""
    return _read(folder / ANSWERS_FILE, "answers")[1]


def read_days(folder: Path) -> dict[date, str]:
    """The daily words; none if the pack has no guessing game."""
    fields, words = _read(folder / DAILY_FILE, "days")
    try:
        start = date.fromisoformat(fields["start"]) if words else date.min
        return {start + timedelta(at): word for at, word in enumerate(words)}
    except (KeyError, TypeError, ValueError, OverflowError) as error:
        raise FileError(folder / DAILY_FILE, '"start" is not a date.') from error


def _read(path: Path, key: str) -> tuple[dict[str, Any], list[str]]:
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


def meanings_files(meanings: Meanings, lexicon: Lexicon) -> dict[str, bytes]:
    if not meanings.senses:
        return {}
    senses = _shards(meanings.senses, lexicon, MEANINGS_IN_A_SHARD)
    index = {"format": MEANINGS_FORMAT, "shards": len(senses), "credit": meanings.credit}
    contents: dict[str, object] = {f"meanings/{n}.json": shard for n, shard in enumerate(senses)}
    if meanings.headwords:
        headwords = _shards(meanings.headwords, lexicon, HEADWORDS_IN_A_SHARD)
        index["headword_shards"] = len(headwords)
        contents |= {f"meanings/headwords/{n}.json": shard for n, shard in enumerate(headwords)}
    if meanings.spellings:
        contents[SPELLINGS_FILE] = dict(sorted(meanings.spellings.items()))
    contents[INDEX_FILE] = index
    return {name: compact_json(content).encode() for name, content in contents.items()}


def _shards(values: Mapping[str, object], lexicon: Lexicon, most: int) -> list[dict[str, object]]:
    """Deals the words out by their ids, so that a shard has no more than `most` on average."""
    # A power of two seldom changes as a pack grows, so players keep most of their shards.
    count = 1 << ((len(values) - 1) // most).bit_length()
    shards: list[dict[str, object]] = [{} for _ in range(count)]
    for entry in lexicon.entries:
        if entry.word in values:
            shards[entry.id % count][entry.word] = values[entry.word]
    return shards


def read_meanings(folder: Path) -> Meanings:
    """Reads what `meanings_files` wrote. The caller has compared the files with the manifest."""

    def table(name: str) -> dict[str, Any]:
        path = folder / name
        return json.loads(read_bytes(path, MAX_LIST_BYTES)) if path.exists() else {}

    index = table(INDEX_FILE)
    senses: dict[str, Sequence[str]] = {}
    for number in range(index.get("shards", 0)):
        senses |= table(f"meanings/{number}.json")
    headwords: dict[str, str] = {}
    for number in range(index.get("headword_shards", 0)):
        headwords |= table(f"meanings/headwords/{number}.json")
    return Meanings(senses, index.get("credit", ""), table(SPELLINGS_FILE), headwords)
