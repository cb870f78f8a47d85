"""A pack holds the meanings of its words."""

import json

from levelgen.export.meaning_files import meanings_files
from levelgen.model.pack import Meanings
from tests.words.desk import query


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
    desk.take("word,score\n" + "".join(f"{word},1\n" for word in words))
    lexicon = desk.lexicon()
    files = meanings_files(Meanings({word: [f"of {word}"] for word in words}), lexicon)
    assert json.loads(files["meanings/index.json"]) == {"format": 1, "shards": 4, "credit": ""}
    for word in words:
        shard = json.loads(files[f"meanings/{lexicon.by_word[word].id % 4}.json"])
        assert shard[word] == [f"of {word}"]


def entry_in(folder, word):
    """The headword, its spelling and its senses, looked up as a game does."""
    fields = (folder / "words.txt").read_text("utf-8").split(":")
    ids = dict(zip(fields[1::2], map(int, fields[::2]), strict=True))

    def read(name):
        return json.loads((folder / f"meanings/{name}.json").read_bytes())

    index = read("index")
    headword = read(f"headwords/{ids[word] % index['headword_shards']}").get(word, word)
    senses = read(ids[headword] % index["shards"]).get(headword)
    return headword, read("spellings").get(headword), senses


def test_a_bonus_word_has_its_own_meaning_or_else_its_headwords(desk):
    desk.release("PIN", "TAP")
    forms = [("TAP", "TAPI INAPT"), ("TIN", "PITA"), ("NAP", "PANT")]
    for table, column, rows in [
        ("meanings", "meaning", [(word, f"of {word}") for word, _ in forms]),
        ("forms", "forms", forms),
        ("spellings", "spelling", [("TAP", "táp")]),
    ]:
        query(desk.db, f"CREATE TABLE shipped_{table}_en (word, {column})")
        query(desk.db, f"INSERT INTO shipped_{table}_en VALUES {', '.join(map(str, rows))}")
    desk.take("word,score,meaning\ntapi,0,\npita,0,\ninapt,0,ours\ntin,-1,\npant,0,\nant,,a bug")
    desk.words("define", "nap", "-")
    folder, _ = built(desk)
    assert entry_in(folder, "ANT") == ("ANT", None, ["a bug"])
    assert entry_in(folder, "TAPI") == ("TAP", "táp", ["of TAP"])
    assert entry_in(folder, "INAPT") == ("INAPT", None, ["ours"])
    assert entry_in(folder, "PITA") == ("PITA", None, None)  # Its headword is banned.
    assert entry_in(folder, "PANT") == ("PANT", None, None)
