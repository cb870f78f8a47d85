import sqlite3
from contextlib import closing
from datetime import date

import pytest

from levelgen.model.lexicon import Entry
from levelgen.support.package import PACKAGE
from levelgen.words import database
from levelgen.words.editor import editing
from levelgen.words.ids import new_id
from tests.words.desk import ENGLISH, language_of, query


def test_set_adds_and_rescores_and_shows_in_the_edits_file(desk):
    assert "added with id 869898694" in desk.words("set", "tint", 3).stdout
    assert "was 2" in desk.words("set", " Pint ", -1).stdout
    assert desk.added() == [(7, "PINT", -1, "PINT"), (new_id("TINT"), "TINT", 3, "TINT")]
    assert desk.edits().read_text().splitlines()[2:] == [
        "PINT\t7\t-1\tPINT",
        "TINT\t869898694\t3\tTINT",
    ]


def test_any_member_names_a_family_and_a_word_can_leave_its_own(desk):
    desk.words("set", "repaint", 3, "--family", "painter")
    desk.words("set", "painter", 2, "--family", "painter")
    desk.words("set", "repaint", 4)
    assert desk.added() == [
        (4, "PAINTER", 2, "PAINTER"),
        (new_id("REPAINT"), "REPAINT", 4, "PAINT"),
    ]


@pytest.mark.parametrize("arguments", [("set", "pin", 1), ("ban", "tit")])
def test_an_edit_that_changes_nothing_writes_nothing(desk, arguments):
    before = desk.saved()
    assert "already" in desk.words(*arguments).stdout
    assert desk.saved() == before


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (("set", "pin", 5), 2, "-1<=x<=4"),
        (("set", "ox", 1), 1, "has 2 letters"),
        (("set", "pin", 1, "--family", ""), 1, "family"),
        (("ban", "pin", "a'b'c", "straße"), 1, "'ß' is not in the alphabet"),
        (("remove", "pin", "nosuch"), 1, "NOSUCH: not in the list"),
        (("find", "ab1"), 1, "'1' is not in the alphabet"),
        (("export", "db/word_source.db"), 2, "end its name in .csv"),
        (("where", "pin"), 1, "levelgen build --lang en"),
    ],
)
def test_a_bad_request_changes_nothing(desk, arguments, status, message):
    before = desk.saved()
    assert message in desk.words(*arguments, status=status).stderr
    assert desk.saved() == before


@pytest.mark.parametrize(
    ("lang", "typed", "word"),
    [
        ("tr", "iğne", "İĞNE"),
        ("tr", "ılık", "ILIK"),
        ("tr", "İĞNE", "İĞNE"),
        ("tr", "kâğıt", "KAĞIT"),
        ("tr", "s\u0327eker", "ŞEKER"),
        ("es", "año", "AÑO"),
        ("es", "an\u0303o", "AÑO"),
        ("es", "canción", "CANCION"),
    ],
)
def test_words_get_their_languages_capitals(desk, lang, typed, word):
    desk.words("set", typed, 1, lang=lang)
    desk.take(f"{typed},2\n", lang=lang)
    assert desk.rows(lang) == [(new_id(word), word, 2, word)]


def test_ban_lists_the_family_and_can_ban_it(desk):
    assert "PAINTED, PAINTER, PAINTS" in desk.words("ban", "paint").stdout
    assert list(desk.lexicon().filtered) == ["PAINT", "TIT"]
    assert "--family" not in desk.words("ban", "paint", "--family").stdout
    assert list(desk.lexicon().filtered) == ["PAINT", "PAINTS", "PAINTED", "PAINTER", "TIT"]


def test_ban_points_out_look_alikes_that_have_no_family(desk):
    desk.take("blarg\nblargs\nblarged\nblanket\npainting\n", "--score", 0)
    output = desk.words("ban", "blarg", "paint", "--family").stdout
    assert "BLARG: look-alikes outside its family, not banned (2): BLARGED, BLARGS" in output
    assert "PAINT: look-alikes outside its family, not banned (1): PAINTING" in output
    assert {desk.scores()[word] for word in ("BLARGS", "BLARGED", "PAINTING")} == {0}


def test_a_word_that_is_not_listed_can_be_banned(desk):
    desk.words("ban", "blarg")
    assert desk.added() == [(new_id("BLARG"), "BLARG", -1, "BLARG")]


@pytest.mark.parametrize("arguments", [("ban", "pin"), ("remove", "pin"), ("set", "pin", 0)])
def test_edits_name_the_released_levels_that_will_be_repaired(desk, arguments):
    desk.release("PIN", "TAP", "PIN")
    assert "will repair (2): 1, 3" in desk.words(*arguments).stdout
    assert "repair" not in desk.words("set", "tap", 4).stdout


def test_ban_names_daily_words_and_pins(desk):
    desk.release("PIN", days={date(2027, 1, 2): "PAINT"})
    (desk.root / "definitions").mkdir()
    text = (PACKAGE / "definitions/en.toml").read_text("utf-8")
    pin = '\n[[pin]]\nlevel = 77\ninclude = ["paint"]\n'
    (desk.root / "definitions/en.toml").write_text(text + pin, "utf-8")
    result = desk.words("ban", "paint")
    assert "will replace (1): 2027-01-02" in result.stdout
    assert "still pins PAINT for level 77" in result.stderr


def test_a_retired_id_goes_to_no_other_word(desk):
    desk.words("remove", "nap")
    assert "NAP\t11\tremoved" in desk.edits().read_text()
    desk.words("set", "tint", 3)
    desk.words("set", "nap", 2)
    assert desk.added() == [(11, "NAP", 2, "NAP"), (new_id("TINT"), "TINT", 3, "TINT")]
    assert query(desk.db, "SELECT * FROM retired_en") == []


def test_every_adopted_spelling_and_id_of_a_word_is_edited(desk):
    spellings = ["KÂĞIT", "KAĞIT", "KAĞIT"]
    desk.adopt([Entry(n, w, 1, w, True) for n, w in enumerate(spellings, 5)], "tr")
    desk.words("ban", "kağıt", lang="tr")
    assert not any(entry.is_listed for entry in desk.lexicon("tr").entries)
    desk.words("set", "kağıt", 2, lang="tr")
    assert desk.rows("tr") == [(n, w, 2, w) for n, w in enumerate(spellings, 5)]
    assert all(entry.is_listed for entry in desk.lexicon("tr").entries)


def test_find_counts_letters(desk):
    assert desk.words("find", "tnipa").stdout.splitlines() == [
        "Score 1, easy (5): PAINT, ANT, NAP, PIN, TAP",
        "Score 2, everyday (2): PINT, TIN",
    ]
    assert desk.words("find", "ITT").stdout == "Score -1, banned (1): TIT\n"


def test_where_reads_the_pack_or_else_the_released_file(desk):
    desk.release("PIN", "TAP", "PIN", days={date(2027, 1, 2): "PAINT"})
    assert desk.words("where", "pin").stdout == "level 1: dial PAINT\nlevel 3: dial PAINT\n"
    assert "daily word of 2027-01-02" in desk.words("where", "paint").stdout
    desk.cli("build", "--lang", "en", "--only", "levels", "--levels", 2, cwd=desk.root)
    result = desk.words("where", "pin")
    assert result.stdout == "level 1: dial PAINT\n"
    assert "1 of the 2 levels" in result.stderr


def test_the_installed_database_is_never_edited(tmp_path, cli):
    result = cli("words", "ban", "--lang", "en", "pin", cwd=tmp_path, status=1)
    assert "levelgen init" in result.stderr


@pytest.mark.parametrize("arguments", [("ban", "pin"), ("export",)])
@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (lambda db: db.write_bytes(b"<<<<<<< not a database" * 99), "is damaged"),
        (lambda db: db.write_bytes(db.read_bytes()[:5000]), "is damaged"),
        (lambda db: query(db, "PRAGMA user_version = 3"), "has format 3"),
        (lambda db: query(db, "UPDATE words_en SET score = 'x' WHERE id = 3"), "id 3 ('PAINTED')"),
    ],
)
def test_a_spoiled_database_is_refused_and_untouched(desk, arguments, spoil, message):
    spoil(desk.db)
    before = desk.saved()
    assert message in desk.words(*arguments, status=1).stderr
    assert desk.saved() == before


def test_a_locked_database_is_refused(desk, monkeypatch):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.01)
    with closing(sqlite3.connect(desk.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "locked by another program" in desk.words("ban", "pin", status=1).stderr
    assert desk.rows() == ENGLISH


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("# levelgen word edits, format 2\n", "has format 2"),
        ("# levelgen word edits, format 1\n<<<<<<< HEAD\n", "line 2"),
        ("# levelgen word edits, format 1\nAAA\t12\t1\nBBB\t12\t1\n", "line 3"),
        ("# levelgen word edits, format 1\nAAA\t12\t9\n", "line 2"),
        ("1\n", "line 1"),
    ],
)
def test_a_spoiled_edits_file_is_refused_and_untouched(desk, text, message):
    desk.edits().parent.mkdir()
    desk.edits().write_text(text)
    before = desk.saved()
    assert message in desk.words("ban", "pin", status=1).stderr
    assert desk.saved() == before


def test_an_edit_that_cannot_be_mirrored_is_not_made(desk):
    desk.edits().parent.touch()
    assert "cannot be written" in desk.words("ban", "pin", status=1).stderr
    assert desk.rows() == ENGLISH


def test_tags_a_second_family_and_approval_are_stored(desk):
    with editing(desk.db, language_of("en")) as editor:
        editor.put("TINPIN", 3, "TIN", approved=False)
        editor.put_second_family("TINPIN", "PIN")
        editor.put_tags("TINPIN", ["Grim", "winter"])
    desk.words("set", "tinpin", 4)
    entry = desk.lexicon().by_word["TINPIN"]
    assert (entry.families, entry.tags, entry.approved) == (
        ("TIN", "PIN"),
        {"grim", "winter"},
        False,
    )
    assert desk.lexicon().by_word["PIN"].approved
