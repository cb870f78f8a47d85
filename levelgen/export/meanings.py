"""The meanings of a pack's words, in shards small enough to fetch one for a single word."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from levelgen.definitions import Definition
from levelgen.progress import SILENT, Progress
from levelgen.text_files import compact_json
from levelgen.words.database import read_credit, read_meanings
from levelgen.words.lexicon import Lexicon
from levelgen.words.senses import NO_MEANING, split_senses
from levelgen.words.wordnet import PACKAGE, WordNet

MEANINGS_FORMAT = 1
INDEX_FILE, LICENCE_FILE = "meanings/index.json", "meanings/licence.txt"
MAX_MEAN_SHARD_WORDS = 64


@dataclass
class Meanings:
    """`credit` belongs in credits.txt, and `libraries` in the manifest."""

    files: dict[str, bytes] = field(default_factory=dict)
    credit: str = ""
    libraries: dict[str, str] = field(default_factory=dict)


def export_meanings(
    database: Path,
    definition: Definition,
    lexicon: Lexicon,
    words: Collection[str],
    progress: Progress = SILENT,
) -> Meanings:
    """A designer's meaning comes first; the dictionary, if it is installed, has the rest."""
    language, alphabet = definition.language, definition.alphabet
    folded = {word: alphabet.capitals(word) for word in words}
    imported = read_meanings(database, language)
    own = {w: text for w in folded if (text := imported.get(w) or imported.get(folded[w]))}
    senses = {word: split_senses(text) for word, text in own.items() if text != NO_MEANING}
    credits = [read_credit(database, f"meanings_{language}").strip()] if senses else []

    result = Meanings()
    rest = {word: letters for word, letters in folded.items() if word not in own}
    wordnet = WordNet.installed(definition.meanings) if definition.meanings and rest else None
    found = wordnet.meanings(set(rest.values()), alphabet, lexicon.filtered) if wordnet else {}
    if wordnet and found:
        senses |= {word: found[letters] for word, letters in rest.items() if letters in found}
        credits.append(f"{wordnet.source.credit} ({PACKAGE}, GPL-3.0)")
        result.libraries[PACKAGE] = wordnet.version
        if wordnet.licence:
            result.files[LICENCE_FILE] = wordnet.licence.encode()
        progress.note(f"{language}: the pack has meanings from {PACKAGE}, which is under the GPL.")
    if senses:
        credit = "; ".join(filter(None, credits))
        result.files |= _shard_files(senses, lexicon, credit)
        result.credit = f"Meanings: {credit}\n" if credit else ""
    return result


def _shard_files(
    senses: Mapping[str, list[str]], lexicon: Lexicon, credit: str
) -> dict[str, bytes]:
    # A power of two seldom changes as a pack grows, so players keep most of their shards.
    count = 1 << ((len(senses) - 1) // MAX_MEAN_SHARD_WORDS).bit_length()
    shards: list[dict[str, list[str]]] = [{} for _ in range(count)]
    for entry in lexicon.entries:
        if entry.word in senses:
            shards[entry.id % count][entry.word] = senses[entry.word]
    contents: dict[str, object] = {f"meanings/{n}.json": shard for n, shard in enumerate(shards)}
    contents[INDEX_FILE] = {"format": MEANINGS_FORMAT, "shards": count, "credit": credit}
    return {name: compact_json(content).encode() for name, content in contents.items()}
