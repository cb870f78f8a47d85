"""Writes what levelgen ships from the lists in `<lang>/`: the database and the further languages.

python -m db.sources.make_database
"""

import lzma
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from levelgen.definitions.workspace import standard_languages
from levelgen.support.package import bundled
from levelgen.support.progress import SILENT
from levelgen.support.sqlite import connect
from levelgen.support.text_files import file_hash
from levelgen.words.store.migration import languages_with_text
from levelgen.words.store.shipped import PACKED_LIST
from levelgen.words.store.sync import Store, save, turn
from levelgen.words.store.tables import write_tables
from levelgen.words.store.text import OWN, SHIPPED, BaseList, format_base
from levelgen.words.word_list import WordList

from .word_list import DATABASE, folder_of, read_labelled_list


def make_database(path: Path = DATABASE) -> None:
    """The lists go under any edits made in this checkout. Other tables are left as they are."""
    path.touch()
    for language in standard_languages():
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


def packed_list(language: str) -> bytes:
    """A further language's list.tsv, whose edition is a hash of its content."""
    base = BaseList(_credited(language), SHIPPED)
    return format_base(replace(base, edition=file_hash(format_base(base))))


def make_further_languages() -> None:
    for folder in sorted(bundled("languages").glob("*/")):
        path, data = folder / PACKED_LIST, packed_list(folder.name)
        if not path.exists() or lzma.decompress(path.read_bytes()) != data:
            path.write_bytes(lzma.compress(data))


def _credited(language: str) -> WordList:
    credit = folder_of(language) / "CREDITS.txt"
    credits = {f"words_{language}": credit.read_text(encoding="utf-8")} if credit.exists() else {}
    return replace(read_labelled_list(language), credits=credits)


if __name__ == "__main__":
    make_database()
    make_further_languages()
