"""Writes the word database from each `<lang>/words.tsv`, with the designers' edits on top.

python -m db.sources.make_database
"""

from pathlib import Path

from sqlite_utils import Database

from levelgen.errors import LevelgenError
from levelgen.words.database import create_tables, opened
from levelgen.words.edits_file import Edits, edits_path, read_edits

from .word_list import DATABASE, HERE, read_list


def make_database(path: Path = DATABASE) -> None:
    """Other languages and tables in an existing database are left as they are."""
    path.touch()
    with opened(path, write=True) as database:
        for source in sorted(HERE.glob("*/words.tsv")):
            language = source.parent.name
            words = _with_edits(read_list(language), edits_path(path, language))
            _write(database, language, words, source.with_name("CREDITS.txt"))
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
    return words


def _write(database: Database, language: str, words: Edits, credit: Path) -> None:
    create_tables(database, language)
    database.execute(f"DELETE FROM words_{language}")
    database.execute(f"DELETE FROM retired_{language}")
    database.conn.executemany(
        f"INSERT INTO words_{language} (id, word, score, family, adopted) VALUES (?, ?, ?, ?, ?)",
        sorted(words.entries.values()),
    )
    database.conn.executemany(
        f"INSERT INTO retired_{language} VALUES (?, ?)", sorted(words.retired.items())
    )
    if credit.exists():
        text = credit.read_text(encoding="utf-8")
        database.execute(
            "INSERT OR REPLACE INTO credits VALUES (?, ?)", [f"words_{language}", text]
        )


if __name__ == "__main__":
    make_database()
