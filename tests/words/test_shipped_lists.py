"""The real lists, and making the database from them."""

import pytest

from db.sources import make_database as making
from db.sources import review
from db.sources.make_list import edited_ids, numbered
from db.sources.review import HERE
from db.sources.word_list import DATABASE, read_list
from levelgen.model.lexicon import Entry
from levelgen.words.store.database import read_lexicon, read_meanings, read_words
from levelgen.words.store.ids import new_id
from levelgen.words.word_list import WordList
from tests.words.desk import ENGLISH, language_of, query


def content(path):
    tables = query(path, "SELECT name FROM sqlite_master WHERE type = 'table'")
    return {name: query(path, f"SELECT * FROM {name} ORDER BY 1") for (name,) in tables}


def test_the_committed_database_is_what_the_committed_lists_make(tmp_path):
    made = tmp_path / DATABASE.name
    if (edits := DATABASE.with_name("word_source_edits")).exists():
        (tmp_path / edits.name).symlink_to(edits)
    making.make_database(made)
    ours, theirs = content(made), content(DATABASE)
    stale = [name for name in ours | theirs if ours.get(name, []) != theirs.get(name, [])]
    assert not stale, "Run python -m db.sources.make_database"


def test_a_source_list_imports_as_a_new_language(desk):
    folder = HERE / "es"
    desk.words("import", folder / "words.tsv", "--credit", folder / "CREDITS.txt", lang="es")
    is_the_same = desk.lexicon("es").entries == sorted(read_list("es").entries.values())
    assert is_the_same
    assert read_words(desk.db, "es").credit("words_es") == (folder / "CREDITS.txt").read_text(
        "utf-8"
    )


@pytest.mark.parametrize(
    ("language", "forms"),
    [("en", "FUCK FUCKS FUCKED SHIT SHITS SHAT"), ("es", "PUTA PUTAS"), ("tr", "SİKMEK OROSPU")],
)
def test_a_banned_words_plural_and_past_are_banned(language, forms):
    rows = query(DATABASE, f"SELECT word FROM words_{language} WHERE score = -1")
    assert not set(forms.split()) - {word for (word,) in rows}


def test_banning_a_shipped_word_reaches_its_inflections(workspace, cli):
    cli("words", "ban", "--lang", "en", "--family", "walk", cwd=workspace)
    banned = read_lexicon(workspace / "db/word_source.db", language_of("en")).filtered
    assert {"WALK", "WALKS", "WALKED", "WALKING", "WALKER"} <= banned.keys()
    assert "WALL" not in banned


def test_edits_survive_making_the_lists_and_the_database_again(desk, monkeypatch, tmp_path):
    (tmp_path / "credit.txt").write_text("Ours\n")
    desk.words("ban", "pin")
    desk.words("remove", "nap")
    desk.take(
        "word,score,meaning\ntint,3,a shade\ncat,1,\ntap,,a valve\n",
        *("--credit", "credit.txt", "--meaning-credit", "Our dictionary"),
    )
    desk.take("kedi,1", lang="tr")

    # The sources gain a word that a designer added and one that is new, and rescore TAP.
    earlier = WordList({row[0]: Entry(*row) for row in ENGLISH})
    sources = {word: review.Entry(score, family) for _, word, score, family in ENGLISH}
    sources |= {word: review.Entry(4, word) for word in ("ABLE", "CAT", "TAP")}
    remade = numbered(sources, earlier, edited_ids(desk.db, "en"))
    monkeypatch.setattr(making, "standard_languages", lambda: ["en"])
    monkeypatch.setattr(making, "folder_of", lambda _: tmp_path)
    monkeypatch.setattr(
        making, "read_labelled_list", lambda lang: remade if lang == "en" else WordList()
    )
    desk.db.unlink()
    making.make_database(desk.db)

    assert [row[:3] for row in desk.added()] == [
        (5, "PIN", -1),
        (6, "TAP", 4),
        (new_id("ABLE"), "ABLE", 4),
        (new_id("CAT"), "CAT", 1),
        (new_id("TINT"), "TINT", 3),
    ]
    assert [row[:2] for row in desk.rows()[:10]] == [row[:2] for row in ENGLISH[:10]]
    assert query(desk.db, "SELECT * FROM retired_en") == [(11, "NAP")]
    assert desk.rows("tr") == [(new_id("KEDİ"), "KEDİ", 1, "KEDİ")]
    assert read_meanings(desk.db, "en") == {"TINT": "a shade", "TAP": "a valve"}
    assert read_words(desk.db, "en").credit("words_en") == "Ours\n"
    assert read_words(desk.db, "en").credit("meanings_en") == "Our dictionary\n"
