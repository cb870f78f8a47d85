"""A later levelgen ships another list."""

import shutil
from dataclasses import replace

import pytest

from levelgen import Project
from levelgen.model.lexicon import Entry
from levelgen.words.editor import editing
from levelgen.words.store import rebase, shipped
from levelgen.words.store.database import read_lexicon, read_words
from levelgen.words.store.ids import new_id
from levelgen.words.store.tables import dump_tables, opened, parse_dump, write_tables
from levelgen.words.store.text import ADOPTED, ADOPTED_ALONE
from tests.promises.stored import unpack_workspace
from tests.words.desk import language_of
from tests.words.team import Repository

GRIM = frozenset({"grim"})


@pytest.fixture
def ship(desk, tmp_path, monkeypatch):
    """The desk's words are the shipped ones, until the test calls this."""
    path = shutil.copy(desk.db, tmp_path / "shipped.db")
    monkeypatch.setattr(shipped, "SHIPPED_DATABASE", path)
    desk.words("set", "ant", 3)

    def later():
        with opened(path, write=True) as database:
            old = parse_dump(dump_tables(database, path, "en"), path, "en")
            new = replace(old.copy(), shipped_meanings={"PIN": "A point", "TAP": "A valve"})
            new.put(Entry(5, "PIN", 0, "PIN"))
            new.put(Entry(8, "ANT", 2, "NAP", tags=GRIM))
            new.put(Entry(12, "PINS", 0, "PIN"))
            for word, family in (("TINT", "TIN"), ("TAPS", "TAP")):
                new.put(Entry(new_id(word), word, 2, family, tags=GRIM))
            new.retire(11, "NAP")
            write_tables(database, "en", old, new)

    return later


def test_the_new_list_goes_under_the_teams_edits_and_every_id_stays(desk, ship):
    desk.release("PIN", "TIN")
    desk.take("id,word,score,meaning\n12,dog,1,\n13,tint,4,\n,tap,-1,Ours\n,pint,x,\n")
    desk.words("set", "ant", "--tag", "animals")
    build = ("build", "--lang", "en", "--only", "levels", "--levels", 2)
    assert "upgrade" not in desk.cli(*build, cwd=desk.root).stderr
    ship()
    assert "words upgrade --lang en" in desk.cli(*build, cwd=desk.root).stderr

    before = desk.saved()
    assert "would repair (1): 1" in desk.words("upgrade", "--dry-run").stdout
    assert desk.saved() == before
    said = desk.cli("words", "upgrade", cwd=desk.root).stdout
    assert "will repair (1): 1" in said
    assert "not banned (1): TAPS" in said
    assert desk.added() == [
        (5, "PIN", 0, "PIN"),
        (6, "TAP", -1, "TAP"),
        (8, "ANT", 3, "NAP"),
        (12, "DOG", 1, "DOG"),
        (13, "TINT", 4, "TIN"),
        (new_id("PINS"), "PINS", 0, "PIN"),
        (new_id("TAPS"), "TAPS", 2, "TAP"),
    ]
    desk.db.unlink()
    words = read_words(desk.db, "en")
    assert words.retired == {7: "PINT", 11: "NAP"}
    assert words.entries[8].tags == {"grim", "animals"}
    assert (words.meanings["TAP"], words.shipped_meanings["PIN"]) == ("Ours", "A point")
    assert "up to date" in desk.words("upgrade").stdout
    assert not rebase.has_upgrade(desk.db, "en")


def test_an_upgrade_merges_with_another_and_with_a_branch_that_adds_its_word(desk, ship):
    ship()
    Repository(desk.root).merge(
        lambda: desk.words("upgrade"),
        lambda: desk.words("set", "tint", 4),
        lambda: (desk.words("set", "taps", 1), desk.words("upgrade")),
    )
    assert desk.lexicon().by_word["TINT"] == Entry(new_id("TINT"), "TINT", 4, "TIN", tags=GRIM)


@pytest.mark.parametrize("with_ours", [False, True])
def test_an_adopted_list_keeps_its_ids_filter_and_boards(desk, ship, with_ours):
    theirs = [Entry(1, "ANT", 3, "ANT", True), Entry(2, "PIN", 1, "PIN", True)]
    theirs += [Entry(3, "NAP", 1, "NAP", True), Entry(4, "TINT", -1, "TINT")]
    with editing(desk.db, language_of("en")) as editor:
        editor.replace_all(theirs, ADOPTED if with_ours else ADOPTED_ALONE)
    ship()
    desk.words("upgrade")
    lexicon = desk.lexicon()
    assert [entry[:3] for entry in lexicon.entries[:4]] == [
        (1, "ANT", 3),
        (2, "PIN", 0),
        (3, "NAP", 1),
        (4, "TINT", -1),
    ]
    assert (lexicon.must_leave("PIN"), lexicon.tags("ANT")) == (False, GRIM)
    assert ("TAPS" in lexicon.by_word, list(lexicon.filtered)) == (with_ours, ["TINT"])


def test_an_older_levelgen_does_not_take_the_list_back(desk, ship, monkeypatch):
    ship()
    monkeypatch.setattr(rebase, "VERSION", "0.0.1")
    assert not rebase.has_upgrade(desk.db, "en")
    assert "Upgrade levelgen" in desk.words("upgrade", status=1).stderr


def test_a_workspace_of_the_first_release_gains_tags_and_meanings(tmp_path):
    game = unpack_workspace(tmp_path)
    database, english = game / "db/word_source.db", language_of("en")
    assert rebase.has_upgrade(database, "en")
    before = read_words(database, "en")
    Project(game).words("en").upgrade()
    after, lexicon = read_words(database, "en"), read_lexicon(database, english)
    assert before.words_by_id().items() <= after.words_by_id().items()
    assert (after.meanings, "ETUI" in after.retired.values()) == (before.meanings, True)
    scores = {"ZORBL": 2, "CANDLE": 4, "RENT": 0, "TALLOW": -1, "ALCOVE": 1}
    assert {word: lexicon.score(word) for word in scores} == scores
    assert "crude" in lexicon.tags("BOWEL")
    assert after.shipped_meanings["EMBER"]
