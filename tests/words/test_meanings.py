"""A pack holds the meanings of its words."""

import json

from levelgen.export.word_files import meanings_files
from levelgen.words.meanings import gather_meanings
from levelgen.words.store.database import read_words
from tests.words.desk import language_of, query


def built(desk):
    desk.cli("build", "--lang", "en", "--only", "levels", "--levels", 2, cwd=desk.root)
    folder = desk.root / "output/data/en"
    return folder, json.loads((folder / "manifest.json").read_text("utf-8"))


def test_a_pack_has_a_designers_meanings_before_the_shipped_ones(desk):
    desk.release("PIN", "TAP")
    folder, manifest = built(desk)
    assert not (folder / "meanings").exists()

    shipped = "SELECT word, 'shipped' AS meaning FROM words_en"
    query(desk.db, f"CREATE TABLE shipped_meanings_en AS {shipped}")
    desk.take("word,meaning\npin,<b>ours</b> | too\ntap,-", "--meaning-credit", "Us")
    folder, manifest = built(desk)
    index, shard = (json.loads((folder / f"meanings/{n}.json").read_bytes()) for n in ("index", 0))
    assert (shard["PAINT"], shard["PIN"]) == (["shipped"], ["<b>ours</b>", "too"])
    assert "TAP" not in shard
    assert index == {"format": 1, "shards": 1, "credit": "Us"}
    assert "Meanings: Us" in (folder / "credits.txt").read_text("utf-8")
    assert "meanings/0.json" in manifest["files"]


def test_a_guessing_answer_that_is_on_no_board_has_its_meaning(desk):
    desk.release("PIN", "TAP")
    desk.take("word,score,meaning\nhouse,1,a home")
    folder, _ = built(desk)
    assert json.loads((folder / "meanings/0.json").read_bytes()) == {"HOUSE": ["a home"]}


def test_a_word_is_in_the_shard_of_its_id(desk):
    words = [f"A{first}{second}" for first in "BCDFGHJKLM" for second in "ABCDEFGHIJKLMNOPQRST"]
    desk.take("word,score,meaning\n" + "".join(f"{word},1,of {word}\n" for word in words))
    lexicon = desk.lexicon()
    stored = read_words(desk.db, "en")
    files = meanings_files(gather_meanings(stored, language_of("en"), words), lexicon)
    assert json.loads(files["meanings/index.json"]) == {"format": 1, "shards": 4, "credit": ""}
    for word in words:
        shard = json.loads(files[f"meanings/{lexicon.by_word[word].id % 4}.json"])
        assert shard[word] == [f"of {word}"]
