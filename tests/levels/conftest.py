"""Small hand-drawn packs, and quick workspaces on the real database."""

import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from levelgen.export.pack_folder import PackFolder
from levelgen.support.package import bundled

RULES = """\
format = 1
name = "English"
[alphabet]
upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ"
lower = "abcdefghijklmnopqrstuvwxyz"
[defaults]
dial_length = [6, 7]
dial_score = [1, 2]
max_score = 3
words = [5, 7]
word_gap = 10
dial_gap = 100
"""


class Game:
    """A workspace with English definitions of its own, driven through the command line."""

    def __init__(self, root, cli):
        self.root, self._cli = root, cli
        self.folder = root / "output/data/en"
        self.released = root / "released/en.txt"
        self.db = root / "db/word_source.db"

    def define(self, levels=40, rules="", more=""):
        text = f"{RULES}[[tier]]\nlevels = [1, {levels}]\n{rules}\n{more}\n"
        (self.root / "definitions/en.toml").write_text(text, encoding="utf-8")

    def run(self, *arguments, status=0):
        return self._cli(*arguments, "--lang", "en", cwd=self.root, status=status)

    def build(self, *arguments, status=0):
        return self.run("build", "--only", "levels", "--effort", 0.2, *arguments, status=status)

    def check(self, status=0):
        result = self._cli("check", self.folder, "--json", status=status)
        return json.loads(result.stdout)

    def sql(self, statement, *values):
        with closing(sqlite3.connect(self.db)) as connection, connection:
            return connection.execute(statement, values).fetchall()

    def score(self, word, score):
        self.sql("UPDATE words_en SET score = ? WHERE word = ?", score, word)

    @property
    def pack(self):
        return PackFolder(self.folder)

    def files(self):
        paths = (path for path in self.folder.rglob("*") if path.is_file())
        return {path.relative_to(self.folder).as_posix(): path.read_bytes() for path in paths}

    def level_files(self):
        pack = self.pack
        return {number: pack.level_data(number) for number in pack.numbers}


@pytest.fixture(scope="session")
def short_words(made_once):
    """The shipped English words of up to seven letters, without most bonus words: quick to load."""

    def make(folder):
        shutil.copy(bundled("db/word_source.db"), folder / "words.db")
        with closing(sqlite3.connect(folder / "words.db")) as connection:
            connection.executescript(
                """
                DROP TABLE words_tr; DROP TABLE words_es;
                DELETE FROM words_en WHERE length(word) > 7
                    OR score = 0 AND word NOT GLOB 'CAT*' AND word NOT GLOB 'GARDEN*';
                VACUUM;
                """
            )

    return made_once("short_words", make) / "words.db"


@pytest.fixture
def game(tmp_path, short_words, cli):
    game = Game(tmp_path / "game", cli)
    for folder in ("db", "definitions"):
        (game.root / folder).mkdir(parents=True)
    (game.root / "levelgen.toml").touch()
    shutil.copy(short_words, game.db)
    game.define()
    return game


@pytest.fixture
def foreign_pack(tmp_path):
    """Writes another generator's folder. A level is (dial, width, height, across, down)."""

    def write(levels, extra=(), filtered=(), first_id=100, indent=None):
        folder = tmp_path / "theirs/en"
        (folder / "levels").mkdir(parents=True)
        placed = [word for *_, across, down in levels for word, _, _ in (*across, *down)]
        ids = {word: n for n, word in enumerate(dict.fromkeys([*placed, *extra]), first_id)}
        for number, (dial, width, height, across, down) in enumerate(levels):
            fields = {
                "o": f"{width},{height},{dial}",
                "a": [f"{ids[word]},{x},{y}" for word, x, y in across],
                "d": [f"{ids[word]},{x},{y}" for word, x, y in down],
            }
            text = json.dumps(fields, ensure_ascii=False, indent=indent)
            (folder / f"levels/{number}").write_bytes(text.encode())
        (folder / "words.txt").write_bytes(":".join(f"{n}:{w}" for w, n in ids.items()).encode())
        (folder / "vulgar.txt").write_bytes(",".join(filtered).encode())
        return folder

    return write
