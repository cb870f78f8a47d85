"""A designer's workspace with a few words in it, which is far quicker than the real lists."""

import sqlite3
from contextlib import closing

from levelgen.definitions import load_definition
from levelgen.export.level_file import level_file
from levelgen.model.level import Board, Level, Placement
from levelgen.model.released import Released
from levelgen.release.record import write_released
from levelgen.support.package import PACKAGE
from levelgen.words.editor import editing
from levelgen.words.store.database import read_lexicon
from levelgen.words.store.tables import create_tables, opened
from levelgen.words.store.text import ADOPTED_ALONE

ENGLISH = [
    (1, "PAINT", 1, "PAINT"),
    (2, "PAINTS", 0, "PAINT"),
    (3, "PAINTED", 0, "PAINT"),
    (4, "PAINTER", 2, "PAINT"),
    (5, "PIN", 1, "PIN"),
    (6, "TAP", 1, "TAP"),
    (7, "PINT", 2, "PINT"),
    (8, "ANT", 1, "ANT"),
    (9, "TIT", -1, "TIT"),
    (10, "TIN", 2, "TIN"),
    (11, "NAP", 1, "NAP"),
]


def language_of(language):
    return load_definition(PACKAGE / "definitions" / f"{language}.toml").language


def query(path, sql):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql).fetchall()


class Desk:
    def __init__(self, root, cli):
        self.root, self.cli = root, cli
        self.db = root / "db" / "word_source.db"
        self.db.parent.mkdir()
        self.db.touch()
        with opened(self.db, write=True) as database:
            create_tables(database, "en")
            database.conn.executemany("INSERT INTO words_en VALUES (?, ?, ?, ?, 0)", ENGLISH)

    def words(self, command, *arguments, lang="en", status=0):
        return self.cli("words", command, "--lang", lang, *arguments, cwd=self.root, status=status)

    def take(self, content, *arguments, name="list.csv", **options):
        """Imports a file with this text, or these bytes."""
        (self.root / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return self.words("import", name, *arguments, **options)

    def refusal(self, content, *arguments, **options):
        """The message of an import that must fail and change nothing."""
        before = self.saved()
        result = self.take(content, *arguments, status=1, **options)
        assert self.saved() == before
        return result.stderr

    def rows(self, lang="en"):
        """By id, but new words, whose ids have no order, come last and by spelling."""
        order = "ORDER BY min(id, 10000000), word"
        return query(self.db, f"SELECT id, word, score, family FROM words_{lang} {order}")

    def scores(self, lang="en"):
        return {word: score for _, word, score, _ in self.rows(lang)}

    def added(self):
        return [row for row in self.rows() if row not in ENGLISH]

    def edits(self, lang="en"):
        """Where the edits file of format 1 would be."""
        return self.db.with_name("word_source_edits") / f"{lang}.tsv"

    def changes(self, lang="en"):
        """The text of each change file, oldest first."""
        paths = sorted(self.edits(lang).with_suffix("").glob("0*.tsv"))
        return [path.read_text("utf-8") for path in paths]

    def saved(self):
        return {path: path.read_bytes() for path in self.db.parent.rglob("*") if path.is_file()}

    def lexicon(self, lang="en"):
        return read_lexicon(self.db, language_of(lang))

    def adopt(self, entries, lang="en"):
        with editing(self.db, language_of(lang)) as editor:
            editor.replace_all(entries, ADOPTED_ALONE)

    def release(self, *down_words, days=()):
        """A level for each word, which hangs from its first letter in PAINT."""
        levels = []
        for word in down_words:
            across = Placement("PAINT", 0, 0, "across")
            down = Placement(word, "PAINT".index(word[0]), 0, "down")
            levels.append(level_file(Level("PAINT", Board.around([across, down])), self.lexicon()))
        write_released(self.root / "released" / "en.txt", Released(levels, dict(days)))
