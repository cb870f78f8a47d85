"""The text files are the record, and the database follows them."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from levelgen.model.lexicon import Entry
from levelgen.words.editor import editing
from levelgen.words.store.database import read_meanings, read_words
from levelgen.words.store.ids import new_id
from tests.words.desk import ENGLISH, Desk, language_of, query

FIRST_TITLE = "# levelgen word edits, format 1\n"


def from_text(desk):
    desk.db.unlink()
    return desk.lexicon()


@pytest.mark.parametrize("was_synced", [False, True])
def test_an_older_database_is_brought_up_to_date(desk, was_synced):
    if was_synced:
        desk.words("set", "pin", 2)
    older = desk.db.read_bytes()
    desk.take("word,score,meaning\ndog,2,a pet\npin,-1,\nnap,x,\n")
    rows, changes = desk.rows(), desk.changes()
    desk.db.write_bytes(older)
    assert "banned (1): PIN" in desk.words("find", "pin").stdout
    assert (desk.rows(), desk.changes()) == (rows, changes)
    assert query(desk.db, "SELECT * FROM meanings_en") == [("DOG", "a pet")]


def test_reading_changes_no_byte_when_nothing_is_behind(desk):
    desk.words("ban", "pin")
    before = desk.saved()
    assert desk.words("find", "pin").stderr == ""
    assert desk.saved() == before


@pytest.mark.parametrize("is_behind", [False, True])
def test_another_tools_changes_reach_the_text(desk, is_behind):
    desk.words("set", "tap", 3)
    older = desk.db.read_bytes()
    desk.words("ban", "pint")
    if is_behind:
        desk.db.write_bytes(older)
    for statement in (
        "UPDATE words_en SET score = 4, family = 'TIN' WHERE word = 'TAP'",
        "DELETE FROM words_en WHERE word IN ('NAP', 'PIN')",
        "INSERT INTO words_en VALUES (900, 'CAT', 2, NULL, 0), (901, 'PIN', 3, 'PIN', 0)",
        "UPDATE words_en SET word = 'ANTS' WHERE word = 'ANT'",
        "INSERT INTO labels_en (id, tags) VALUES (1, 'Sport')",
        "CREATE TABLE meanings_en AS SELECT 'CAT' AS word, 'a pet' AS meaning",
    ):
        query(desk.db, statement)
    assert "what another program did" in desk.words("find", "pin").stderr
    lexicon = from_text(desk)
    assert desk.added() == [
        (5, "PIN", 3, "PIN"),
        (6, "TAP", 4, "TIN"),
        (7, "PINT", -1, "PINT"),
        (900, "CAT", 2, "CAT"),
        (new_id("ANTS"), "ANTS", 1, "ANT"),
    ]
    assert query(desk.db, "SELECT * FROM retired_en") == [(8, "ANT"), (11, "NAP")]
    assert (lexicon.tags("PAINT"), read_meanings(desk.db, "en")) == ({"sport"}, {"CAT": "a pet"})


def test_a_tools_change_to_a_database_that_is_behind_can_disagree_with_the_text(desk):
    desk.words("set", "tap", 3)
    older = desk.db.read_bytes()
    desk.words("ban", "pin")
    desk.db.write_bytes(older)
    query(desk.db, "UPDATE words_en SET score = 4 WHERE word = 'PIN'")
    assert "PIN: its score is" in desk.words("find", "pin", status=1).stderr
    desk.words("set", "pin", 2)
    assert from_text(desk).score("PIN") == 2


def test_a_bad_row_is_refused_before_it_reaches_the_text(desk):
    desk.words("set", "tap", 3)
    query(desk.db, "INSERT INTO words_en (word, score) VALUES ('cat', 1)")
    before = desk.saved()
    assert "table words_en: id 12 ('cat')" in desk.words("find", "pin", status=1).stderr
    assert desk.saved() == before


def test_a_studios_own_column_and_a_dropped_table_cost_nothing(desk):
    desk.words("set", "tap", "--tag", "sport")
    query(desk.db, "ALTER TABLE words_en ADD COLUMN note TEXT")
    query(desk.db, "UPDATE words_en SET note = 'ours' WHERE word = 'PIN'")
    query(desk.db, "DROP TABLE labels_en")
    desk.words("ban", "pin")
    assert query(desk.db, "SELECT note FROM words_en WHERE word = 'PIN'") == [("ours",)]
    assert query(desk.db, "SELECT id, tags FROM labels_en") == [(6, "sport")]


def test_the_first_edits_file_counts_when_its_database_is_behind(desk):
    desk.edits().parent.mkdir()
    rows = "PIN\t5\t-1\tPIN\nNAP\t11\tremoved\nDOG\t12\t2\tDOG\nDOG\t\t\t\t\ta pet\n"
    desk.edits().write_text(FIRST_TITLE + rows)
    desk.words("find", "pin")
    assert desk.added() == [(5, "PIN", -1, "PIN"), (12, "DOG", 2, "DOG")]
    assert "NAP" not in desk.scores()
    assert not desk.edits().exists()
    desk.words("set", "pin", 2)
    assert (from_text(desk).score("PIN"), read_meanings(desk.db, "en")) == (2, {"DOG": "a pet"})


def test_a_change_that_came_after_the_first_edits_file_still_overrules_it(desk):
    desk.words("set", "pin", 3)
    change = next(desk.db.parent.glob("*/en/0*.tsv"))
    change.write_text(change.read_text().replace("\n", "\n# after\ten.tsv\n", 1))
    desk.edits().write_text(f"{FIRST_TITLE}PIN\t5\t-1\tPIN\nTAP\t6\t4\tTAP\n")
    for lexicon in (desk.lexicon(), from_text(desk)):
        assert (lexicon.score("PIN"), lexicon.score("TAP")) == (3, 4)


def test_the_first_edits_file_keeps_its_edits_of_adopted_words(desk):
    query(desk.db, "UPDATE words_en SET adopted = 1")
    desk.edits().parent.mkdir()
    whole = "# This is the whole list: it was adopted from another game.\n"
    rows = [f"{w}\t{n}\t{s}\t{f}\tadopted\n" for n, w, s, f in ENGLISH if w != "PIN"]
    desk.edits().write_text("".join([FIRST_TITLE, whole, *rows, "PIN\t5\t0\tPIN\n"]))
    lexicon = desk.lexicon()
    assert [lexicon.must_leave(word) for word in ("PIN", "PAINTS")] == [True, False]


@pytest.mark.parametrize(
    ("name", "spoil", "message"),
    [
        ("0*", lambda text: text + "<<<<<<< HEAD\n", "line 3"),
        ("0*", lambda text: text.replace("score=", "scor="), "'scor=-1' is not a value"),
        ("0*", lambda text: text.replace("-1", "9"), "line 2"),
        ("0*", lambda text: text.replace("format 2", "format 3"), "has format 3"),
        ("list", lambda text: text[: text.index("TAP")], "cut short"),
        ("list", lambda text: text.replace("TAP\t6", "TAP\t5"), "TAP has id 5"),
        ("list", lambda text: "", "line 1"),
        ("list", lambda text: None, "list.tsv: is missing"),
    ],
)
def test_a_spoiled_text_file_is_refused_and_nothing_is_touched(desk, name, spoil, message):
    desk.words("ban", "pin")
    path = next(desk.db.parent.glob(f"*/en/{name}.tsv"))
    text = spoil(path.read_text())
    path.unlink() if text is None else path.write_text(text)
    before = desk.saved()
    assert message in desk.words("ban", "tap", status=1).stderr
    assert desk.saved() == before


def test_a_stray_space_in_a_change_file_loses_no_ban(desk):
    desk.words("ban", "pin")
    path = next(desk.db.parent.glob("*/en/0*.tsv"))
    path.write_text(path.read_text().replace("PIN", " PIN "))
    assert list(desk.lexicon().filtered) == ["PIN", "TIT"]


def test_restoring_the_text_files_undoes_an_edit(desk, tmp_path):
    desk.words("set", "tap", 3)
    rows, folder = desk.rows(), desk.edits().parent
    shutil.copytree(folder, tmp_path / "kept")
    desk.take("word,score,meaning\ndog,2,a pet\ntap,-1,\nnap,x,\n")
    shutil.rmtree(folder)
    shutil.copytree(tmp_path / "kept", folder)
    assert read_meanings(desk.db, "en") == {}
    assert (desk.rows(), query(desk.db, "SELECT * FROM retired_en")) == (rows, [])


WORDS = st.sampled_from(["PIN", "CAT", "#A\\t", "NAP"])
TEXTS = st.text("a#=\\tn\t\r\n \u2028", max_size=4)
STEPS = st.one_of(
    st.tuples(st.just("put"), WORDS, st.integers(-1, 4)),
    st.tuples(st.just("remove"), WORDS),
    st.tuples(st.just("put_family"), WORDS, TEXTS.filter(bool)),
    st.tuples(st.just("put_second_family"), WORDS, TEXTS),
    st.tuples(st.just("put_tags"), WORDS, st.sets(st.sampled_from(["grim", "food"]))),
    st.tuples(st.just("put_approved"), WORDS, st.booleans()),
    st.tuples(st.just("put_meanings"), st.dictionaries(WORDS, TEXTS)),
    st.tuples(st.just("put_credit"), st.just("words_en/x"), TEXTS),
)


@settings(max_examples=30)
@given(st.lists(st.lists(STEPS, min_size=1, max_size=4), min_size=2, max_size=5))
def test_the_text_alone_gives_what_the_edits_left_in_the_database(tmp_path_factory, cli, commands):
    desk = Desk(tmp_path_factory.mktemp("edits"), cli)
    desk.adopt([Entry(n, w, 0, w, True) for n, w in enumerate(["PIN", "PIN", "#A\\t", "NAP"], 1)])
    for steps in commands:
        with editing(desk.db, language_of("en")) as editor:
            for name, *arguments in steps:
                getattr(editor, name)(*arguments)
    edited = read_words(desk.db, "en")
    desk.db.unlink()
    assert read_words(desk.db, "en") == edited
