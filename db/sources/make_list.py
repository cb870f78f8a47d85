"""Writes `<lang>/words.tsv` from the sources and the verdicts, keeping every id.

python -m db.sources.make_list en
"""

import importlib
import sys

from levelgen.model import lexicon
from levelgen.words.edits_file import Edits, edits_path, read_edits
from levelgen.words.ids import new_id

from .review import Entry
from .word_list import DATABASE, read_list, write_list


def numbered(entries: dict[str, Entry], earlier: Edits, edits: Edits) -> Edits:
    """The entries under their earlier ids, or the ids that designers gave them, or new ones."""
    owners = earlier.spellings() | ({} if edits.whole else edits.spellings())
    ids = {word: number for number, word in owners.items()}
    words = Edits(retired=earlier.spellings())
    for word, (score, family) in sorted(entries.items()):
        number = ids.get(word) or new_id(word, owners)
        owners[number] = word
        words.put(lexicon.Entry(number, word, score, family))
    return words


def make_list(language: str) -> None:
    entries = importlib.import_module(f".{language}", __package__).entries()
    edits = read_edits(edits_path(DATABASE, language))
    write_list(language, numbered(entries, read_list(language), edits))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        make_list(argument)
