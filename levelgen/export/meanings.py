"""The meanings of a pack's words, in shards small enough to fetch one for a single word."""

from collections.abc import Sequence

from levelgen.model.lexicon import Lexicon
from levelgen.model.pack import Meanings
from levelgen.support.text_files import compact_json

MEANINGS_FORMAT = 1
INDEX_FILE, LICENCE_FILE = "meanings/index.json", "meanings/licence.txt"
MAX_MEAN_SHARD_WORDS = 64  # a few kilobytes, so that a tap on a word answers at once


def meanings_files(meanings: Meanings, lexicon: Lexicon) -> dict[str, bytes]:
    senses = meanings.senses
    if not senses:
        return {}
    # A power of two seldom changes as a pack grows, so players keep most of their shards.
    count = 1 << ((len(senses) - 1) // MAX_MEAN_SHARD_WORDS).bit_length()
    shards: list[dict[str, Sequence[str]]] = [{} for _ in range(count)]
    for entry in lexicon.entries:
        if entry.word in senses:
            shards[entry.id % count][entry.word] = senses[entry.word]
    contents: dict[str, object] = {f"meanings/{n}.json": shard for n, shard in enumerate(shards)}
    contents[INDEX_FILE] = {"format": MEANINGS_FORMAT, "shards": count, "credit": meanings.credit}
    licence = {LICENCE_FILE: meanings.licence.encode()} if meanings.licence else {}
    return licence | {name: compact_json(content).encode() for name, content in contents.items()}
