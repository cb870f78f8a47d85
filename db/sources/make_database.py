"""Writes the word database from each `<lang>/words.tsv`, with the designers' edits on top.

python -m db.sources.make_database
"""

from pathlib import Path

from sqlite_utils import Database

from levelgen.support.errors import LevelgenError
from levelgen.words.database import (
    create_tables,
    opened,
    store_credit,
    store_entries,
    store_meanings,
)
from levelgen.words.edits_file import Edits, edits_folder, edits_path, read_edits

from .word_list import DATABASE, HERE, read_labelled_list


def make_database(path: Path = DATABASE) -> None:
    """Other languages and tables in an existing database are left as they are."""
    path.touch()
    with opened(path, write=True) as database:
        listed = {source.parent.name for source in HERE.glob("*/words.tsv")}
        # A language that was only ever imported is all in its edits file.
        edited = {edits.stem for edits in edits_folder(path).glob("*.tsv")}
        lost = {language for language in edited if not database.table(f"words_{language}").exists()}
        for language in sorted(listed | lost):
            shipped = read_labelled_list(language)
            database.execute(f"DROP TABLE IF EXISTS shipped_meanings_{language}")
            if shipped.meanings:
                store_meanings(database, language, shipped.meanings, "shipped_meanings")
            words = _with_edits(shipped, edits_path(path, language))
            _write(database, language, words, HERE / language / "CREDITS.txt")
    database = Database(path)
    database.vacuum()
    database.close()


def _with_edits(words: Edits, path: Path) -> Edits:
    edits = read_edits(path)
    if edits.whole:
        return edits
    owners = words.spellings()
    for number, word in edits.spellings().items():
        if owners.get(number, word) != word:
            raise LevelgenError(f"{path}: {word} has id {number}, which is {owners[number]}'s.")
    for entry in edits.entries.values():
        words.put(entry)
    for number, word in edits.retired.items():
        words.retire(number, word)
    words.meanings, words.credits = edits.meanings, edits.credits
    return words


def _write(database: Database, language: str, words: Edits, credit: Path) -> None:
    create_tables(database, language)
    database.execute(f"DELETE FROM words_{language}")
    database.execute(f"DELETE FROM labels_{language}")
    database.execute(f"DELETE FROM retired_{language}")
    store_entries(database, language, sorted(words.entries.values()))
    database.conn.executemany(
        f"INSERT INTO retired_{language} VALUES (?, ?)", sorted(words.retired.items())
    )
    database.execute(f"DROP TABLE IF EXISTS meanings_{language}")
    if words.meanings:
        store_meanings(database, language, words.meanings)
    database.execute(
        "DELETE FROM credits WHERE subject GLOB ? OR subject = ?",
        [f"words_{language}/*", f"meanings_{language}"],
    )
    if credit.exists():
        store_credit(database, f"words_{language}", credit.read_text(encoding="utf-8"))
    for subject, text in words.credits.items():
        store_credit(database, subject, text)


if __name__ == "__main__":
    make_database()
