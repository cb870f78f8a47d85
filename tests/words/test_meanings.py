"""The dictionary here is a stand-in with made-up glosses, in the real package's file format."""

import json

import pytest

from levelgen.export.word_files import meanings_files
from levelgen.model.lexicon import Entry, Lexicon
from levelgen.words import wordnet
from levelgen.words.meanings import gather_meanings
from levelgen.words.store.database import read_words
from levelgen.words.wordnet_sources import SOURCES
from tests.words.desk import language_of

SLANG = "<SR>ENG31-07171981-n<TYPE>DOMAIN_USAGE</TYPE></SR>"


def synset(literals, gloss, name="1", relations=""):
    words = (literal.partition(":") for literal in literals.split())
    listed = "".join(f"<LITERAL>{w}<SENSE>{n or 0}</SENSE></LITERAL>" for w, _, n in words)
    return (
        f"<SYNSET><ID>ENG31-{name}</ID><SYNONYM>{listed}</SYNONYM><POS>n</POS>"
        f"<DEF>{gloss}</DEF>{relations}</SYNSET>\n"
    )


@pytest.fixture(autouse=True)
def install(tmp_path, monkeypatch):
    """Until this is called, no dictionary is installed, whatever the machine has."""
    monkeypatch.setattr(wordnet, "PACKAGE", "stand-in")

    def installed(source, *synsets):
        site = tmp_path / "site"
        files = {
            "stand_in-9.9.dist-info/METADATA": "Name: stand-in\nVersion: 9.9\n",
            "stand_in-9.9.dist-info/licenses/LICENSE": "The licence",
            "WordNet/__init__.py": "raise SystemExit('imported')",
            f"WordNet/data/{SOURCES[source].file}": f"<SYNSETS>\n{''.join(synsets)}</SYNSETS>\n",
        }
        for name, text in files.items():
            (site / name).parent.mkdir(parents=True, exist_ok=True)
            (site / name).write_text(text, "utf-8")
        monkeypatch.syspath_prepend(site)

    return installed


def senses_of(desk, word, lang="en"):
    lexicon = Lexicon([Entry(1, word, 1, word), Entry(2, "RUDE", -1, "RUDE")])
    stored = read_words(desk.db, lang)
    files = meanings_files(gather_meanings(stored, language_of(lang), lexicon, [word]), lexicon)
    return json.loads(files["meanings/0.json"])[word] if files else []


def built(desk):
    desk.cli("build", "--lang", "en", "--only", "levels", "--levels", 2, cwd=desk.root)
    folder = desk.root / "output/data/en"
    return folder, json.loads((folder / "manifest.json").read_text("utf-8"))


def test_a_pack_has_a_designers_meanings_first_and_then_the_dictionarys(desk, install):
    desk.release("PIN", "TAP")
    folder, manifest = built(desk)
    assert not (folder / "meanings").exists()
    assert "stand-in" not in manifest["libraries"]

    first = SOURCES["wordnet"].sense_orders().get("PAINT", ["1"])[0]
    install("wordnet", synset("paint pin tap tin", "from the dictionary", first))
    desk.take("word,meaning\npin,<b>ours</b> | too\ntap,-\ntin,unused", "--meaning-credit", "Us")
    folder, manifest = built(desk)
    index, shard = (json.loads((folder / f"meanings/{n}.json").read_bytes()) for n in ("index", 0))
    assert shard == {"PAINT": ["from the dictionary"], "PIN": ["<b>ours</b>", "too"]}
    assert (index["format"], index["shards"]) == (1, 1)
    assert index["credit"].startswith("Us; WordNet 3.1") and "GPL" in index["credit"]
    assert index["credit"] in (folder / "credits.txt").read_text("utf-8")
    assert (folder / "meanings/licence.txt").read_text() == "The licence"
    assert manifest["libraries"]["nlptoolkit-wordnet"] == "9.9"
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
    files = meanings_files(gather_meanings(stored, language_of("en"), lexicon, words), lexicon)
    assert json.loads(files["meanings/index.json"]) == {"format": 1, "shards": 4, "credit": ""}
    for word in words:
        shard = json.loads(files[f"meanings/{lexicon.by_word[word].id % 4}.json"])
        assert shard[word] == [f"of {word}"]


def test_no_names_slang_or_insults(desk, install):
    install(
        "wordnet",
        synset("Blick", "a town"),
        synset("blick", "marked as slang", relations=SLANG),
        synset("blick", "offensive term for a neighbour"),
        synset("blick", "said with a rude word"),
        synset("rude blick", "one of a set of coarse synonyms"),
        synset("blick:3", "a dull person"),
        synset("blick(a):2 rude", "salt &amp; `pepper'"),
        synset("blick:1", 'a small bird: "a blick sang"'),
    )
    assert senses_of(desk, "BLICK") == ["a small bird", "salt & ‘pepper’"]


def test_english_senses_follow_the_shipped_order(desk, install):
    install(
        "wordnet", synset("cat", "a rare verb", "00076153-v"), synset("cat", "a pet", "02124272-n")
    )
    assert senses_of(desk, "CAT") == ["a pet"]


def test_turkish_senses_are_few_short_and_in_order(desk, install):
    install(
        "kenet",
        synset("kâr:1", "Kazanç"),
        synset("kâr:2", "Yarar"),
        synset("kar:3", "Kaba kimse"),
        synset("kar:2", "çok " * 60 + "uzun"),
        synset("kar:1", "Yağış"),
    )
    first, long, third = senses_of(desk, "KAR", "tr")
    assert (first, third) == ("Yağış", "Kazanç")
    assert len(long) <= wordnet.MAX_SENSE_LENGTH and long.endswith("çok uzun")


def test_a_broken_installation_is_named(desk, install):
    desk.release("PIN")
    install("kenet")
    arguments = ("build", "--lang", "en", "--only", "levels", "--levels", 1)
    assert "cannot be read. Install" in desk.cli(*arguments, cwd=desk.root, status=1).stderr
