import sqlite3
import threading
from contextlib import closing
from datetime import date

import pytest

from levelgen import Project
from levelgen.model.lexicon import Entry
from levelgen.support.package import PACKAGE
from levelgen.words.editor import editing
from levelgen.words.store import tables
from levelgen.words.store.ids import new_id
from tests.words.desk import ENGLISH, language_of, query


def test_set_adds_and_rescores_and_writes_a_change_file(desk):
    assert "added with id 869898694" in desk.words("set", "tint", 3).stdout
    assert "was 2" in desk.words("set", " Pint ", -1).stdout
    assert desk.added() == [(7, "PINT", -1, "PINT"), (new_id("TINT"), "TINT", 3, "TINT")]
    assert desk.changes() == [
        f"# levelgen word edits, format 2\nTINT\t{new_id('TINT')}\tscore=3\n",
        "# levelgen word edits, format 2\nPINT\t7\tscore=-1\n",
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
    assert "NAP\t11\tscore=removed" in desk.changes()[0]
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


@pytest.mark.parametrize("arguments", [("ban", "pin"), ("find", "pin")])
def test_a_command_waits_for_another_program(desk, monkeypatch, arguments):
    monkeypatch.setattr(tables, "_PAUSE_SECONDS", 0.01)
    with closing(sqlite3.connect(desk.db, check_same_thread=False)) as other:
        other.execute("BEGIN EXCLUSIVE")
        other.execute("UPDATE words_en SET score = 4 WHERE word = 'TAP'")
        words = Project(desk.root, on_note=lambda _: other.commit()).words("en")
        getattr(words, arguments[0])(arguments[1])
    assert desk.lexicon().score("TAP") == 4


def test_a_program_that_never_lets_go_is_an_error(desk, monkeypatch):
    monkeypatch.setattr(tables, "LOCK_WAIT_SECONDS", 0)
    with closing(sqlite3.connect(desk.db)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "in use by another program" in desk.words("ban", "pin", status=1).stderr
    assert desk.rows() == ENGLISH


def test_commands_at_once_each_get_their_turn(desk):
    words = [f"PIN{letter}" for letter in "ABCDEFGH"]
    bans = [threading.Thread(target=Project(desk.root).words("en").ban, args=[w]) for w in words]
    for ban in bans:
        ban.start()
    for ban in bans:
        ban.join()
    assert [row[1] for row in desk.added()] == words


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
    desk.db.unlink()
    entry = desk.lexicon().by_word["TINPIN"]
    assert (entry.families, entry.tags, entry.approved) == (
        ("TIN", "PIN"),
        {"grim", "winter"},
        False,
    )
    assert desk.lexicon().by_word["PIN"].approved


def test_tags_are_set_found_and_exported(desk):
    assert "tags grim winter" in desk.words("set", "pin", "--tag", "Winter, grim").stdout
    desk.words("set", "tap", 2, "--tag", "winter", "--second-family", "painter")
    desk.words("set", "pin", "--untag", "grim", "--tag", "sport")
    assert desk.words("find", "--tag", "winter").stdout.splitlines() == [
        "Score 1, easy (1): PIN",
        "Score 2, everyday (1): TAP",
        "Tagged sport (1): PIN",
    ]
    assert "Tagged winter (1): PIN" in desk.words("find", "pint").stdout
    exported = desk.words("export").stdout.splitlines()
    assert exported[0] == "id,word,score,family,tags,second_family"
    assert exported[5:7] == ["5,PIN,1,PIN,sport winter,", "6,TAP,2,TAP,winter,PAINT"]
    desk.take(
        "\n".join(exported).replace("winter,PAINT", "winter,-").replace("winter,\n", "winter,tin\n")
    )
    assert [desk.lexicon().families(word) for word in ("PIN", "TAP")] == [("PIN", "TIN"), ("TAP",)]
    assert "the tag '=x'" in desk.words("set", "pin", "--tag", "=x", status=1).stderr
    assert "not in the list" in desk.words("set", "nosuch", "--tag", "grim", status=1).stderr


def test_a_meaning_is_given_and_taken_away_and_a_word_is_approved(desk):
    with editing(desk.db, language_of("en")) as editor:
        editor.put_approved("PIN", False)
    words = Project(desk.root).words("en")
    desk.words("define", "pin", "a point |  a skittle")
    assert "5,PIN,1,PIN,a point | a skittle,no" in words.as_csv()
    assert [str(change) for change in words.approve("pin", "tap").changes] == [
        "PIN: score 1 (easy), approved"
    ]
    words.define("pin", "")
    assert words.as_csv().startswith("id,word,score,family\r\n")


def test_an_import_names_each_ban_that_it_lifts(desk):
    many = [f"PIN{a}{b}" for a in "ABCDEFGH" for b in "ABCDEFGH"]
    desk.words("ban", *many)
    output = desk.take("".join(f"{word},1\n" for word in many) + "tit,x\n").stdout
    lifted = output.partition("Bans lifted")[2]
    assert all(word in lifted for word in [*many, "TIT"])


@pytest.mark.parametrize("is_behind", [False, True])
def test_a_dry_run_and_reading_work_on_a_read_only_database(desk, is_behind):
    desk.release("PIN", "TAP")
    desk.words("set", "tin", 4)
    older = desk.db.read_bytes()
    desk.words("ban", "nap")
    data = older if is_behind else desk.db.read_bytes()
    # This byte makes SQLite treat the file as read-only, even for a user who may write anything.
    desk.db.write_bytes(data[:18] + b"\3" + data[19:])
    before = desk.saved()
    for arguments in (("ban", "pin"), ("remove", "pin"), ("set", "pin", 0)):
        assert "would repair (1): 1" in desk.words(*arguments, "--dry-run").stdout
    assert "would repair (1): 2" in desk.take("tap,0\n", "--dry-run").stdout
    assert "banned (1): NAP" in desk.words("find", "nap").stdout
    assert "cannot be used" in desk.words("ban", "pin", status=1).stderr
    assert desk.saved() == before
