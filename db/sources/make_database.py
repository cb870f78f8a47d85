"""Writes the word database from the lists in `<lang>/`, under any edits made in this checkout.

python -m db.sources.make_database
"""

from contextlib import closing
from dataclasses import replace
from pathlib import Path

from levelgen.support.progress import SILENT
from levelgen.support.sqlite import connect
from levelgen.words.store.migration import languages_with_text
from levelgen.words.store.sync import Store, save, turn
from levelgen.words.store.tables import write_tables
from levelgen.words.store.text import OWN, SHIPPED, BaseList
from levelgen.words.word_list import WordList

from .review import HERE
from .word_list import DATABASE, read_labelled_list


def make_database(path: Path = DATABASE) -> None:
    """Other languages and tables in an existing database are left as they are."""
    path.touch()
    for language in sorted(source.parent.name for source in HERE.glob("*/words.tsv")):
        with turn(path, SILENT, write=True) as database:
            is_edited = bool(languages_with_text(path))
            store = Store(database, path, language, with_text=is_edited)
            if not is_edited:
                write_tables(database, language, store.held, _credited(language))
                continue
            if store.record.base().origin in (SHIPPED, OWN):
                store.record.put_base(BaseList(_credited(language), SHIPPED))
                store.replay()
            save(store, SILENT)
    with closing(connect(path, "rw")) as database:
        database.vacuum()


def _credited(language: str) -> WordList:
    credit = HERE / language / "CREDITS.txt"
    credits = {f"words_{language}": credit.read_text(encoding="utf-8")} if credit.exists() else {}
    return replace(read_labelled_list(language), credits=credits)


if __name__ == "__main__":
    make_database()
