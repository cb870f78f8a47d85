"""A pack's meanings, in shards that are small enough to fetch one for a single word."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from levelgen.export.word_files import MAX_LIST_BYTES
from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Meanings
from levelgen.support.text_files import compact_json, read_bytes

MEANINGS_FORMAT = 1
INDEX_FILE, SPELLINGS_FILE = "meanings/index.json", "meanings/spellings.json"
# A shard is a few kilobytes, so that a tap on a word answers at once.
MEANINGS_IN_A_SHARD, HEADWORDS_IN_A_SHARD = 64, 1024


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
