"""Writes `<lang>/words.tsv` from the sources and the verdicts, keeping every id.

python -m db.sources.make_list en
"""

import importlib
import sys
from pathlib import Path

from levelgen.model import lexicon
from levelgen.words.store.database import read_words
from levelgen.words.store.ids import new_id
from levelgen.words.store.record import Record
from levelgen.words.store.text import ADOPTED, ADOPTED_ALONE
from levelgen.words.word_list import WordList

from .review import Entry
from .word_list import DATABASE, read_list, write_list


def numbered(entries: dict[str, Entry], earlier: WordList, edited: dict[int, str]) -> WordList:
    """The entries under their earlier ids, or the ids that designers gave them, or new ones."""
    owners = edited | earlier.words_by_id()
    ids = {word: number for number, word in owners.items()}
    words = WordList(retired=earlier.words_by_id())
    for word, (score, family) in sorted(entries.items()):
        number = ids.get(word) or new_id(word, owners)
        owners[number] = word
        words.put(lexicon.Entry(number, word, score, family))
    return words


def edited_ids(database: Path, language: str) -> dict[int, str]:
    """The ids in the edits made in this checkout, unless they are an adopted game's."""
    read_words(database, language)  # This brings the text files up to date.
    record = Record(database, language)
    if record.has_list and record.origin().origin in (ADOPTED, ADOPTED_ALONE):
        return {}
    return {row.id: row.word for change in record.changes() for row in change.rows if row.id}


def make_list(language: str) -> None:
    entries = importlib.import_module(f".{language}", __package__).entries()
    write_list(language, numbered(entries, read_list(language), edited_ids(DATABASE, language)))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        make_list(argument)
