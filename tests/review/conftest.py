import re
import shutil
import sqlite3
from contextlib import closing

import pytest

from levelgen.support.package import PACKAGE, bundled


@pytest.fixture(scope="session")
def released_game(small_pack, made_once, cli):
    """A workspace with 120 English levels released, and no more to make. Do not change it."""

    def make(folder):
        (folder / "levelgen.toml").write_text("format = 1\n")
        (folder / "db").mkdir()
        shutil.copy(bundled("db/word_source.db"), folder / "db")
        with closing(sqlite3.connect(folder / "db/word_source.db")) as database, database:
            database.execute("DELETE FROM words_en WHERE score = 0")  # quicker to read
        (folder / "definitions").mkdir()
        text = (PACKAGE / "definitions/en.toml").read_text(encoding="utf-8")
        (folder / "definitions/en.toml").write_text(
            re.sub(r"last_level = \d+", "last_level = 90", text), encoding="utf-8"
        )
        shutil.copytree(small_pack / "data/en", folder / "output/data/en")
        cli("freeze", "--lang", "en", cwd=folder)

    return made_once("released_game", make)


@pytest.fixture
def game(released_game, tmp_path):
    return shutil.copytree(released_game, tmp_path / "game")
