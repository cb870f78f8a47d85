"""Writes `<lang>/words.tsv` from the sources and the verdicts, keeping every id.

It also writes `<lang>/forms.tsv`, which gives each board word its inflections.

python -m db.sources.make_list en
"""

import importlib
import sys
from collections import defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path

from levelgen.model import lexicon
from levelgen.words.store.database import read_words
from levelgen.words.store.ids import new_id
from levelgen.words.store.record import Record
from levelgen.words.store.text import ADOPTED, ADOPTED_ALONE
from levelgen.words.word_list import WordList

from .review import Entry
from .word_list import DATABASE, folder_of, read_list, write_forms, write_list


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


def forms_by_headword(
    entries: Mapping[str, Entry], lemmas: Mapping[str, Collection[str]]
) -> dict[str, list[str]]:
    """Gives each bonus word to the best-known board word of its family that it is a form of."""
    forms = defaultdict(list)
    for form, (score, family) in sorted(entries.items()):
        headwords = [
            (entries[word].score, -len(word), word)
            for word in lemmas.get(form, ())
            if word in entries and entries[word].score > 0 and entries[word].family == family
        ]
        if score == 0 and headwords:
            forms[min(headwords)[-1]].append(form)
    return forms


def make_list(language: str) -> None:
    source = importlib.import_module(f".{folder_of(language).name}", __package__)
    entries = source.entries()
    write_list(language, numbered(entries, read_list(language), edited_ids(DATABASE, language)))
    write_forms(language, forms_by_headword(entries, source.lemmas()))


if __name__ == "__main__":
    for argument in sys.argv[1:]:
        make_list(argument)
