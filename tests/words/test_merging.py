"""Two people edit words on two git branches."""

import shutil

import pytest

from levelgen.model.lexicon import Entry
from levelgen.support.package import PACKAGE
from levelgen.words.store.database import read_lexicon, read_meanings
from levelgen.words.store.ids import new_id
from tests.promises.stored import unpack_workspace
from tests.words.desk import language_of, query
from tests.words.team import Repository


def test_two_branches_merge_with_no_further_step_and_a_clone_builds_the_same(workspace, cli):
    repository, clone = Repository(workspace), workspace.with_name("clone")

    def work(added, rescored, banned):
        for arguments in (("set", added, 2), ("set", rescored, 4), ("ban", banned)):
            cli("words", *arguments, "--lang", "en", cwd=workspace)

    # Each word is next to the other branch's in the alphabet.
    repository.merge(
        lambda: work("zorba", "eat", "team"), lambda: work("zorbb", "eatable", "teamed")
    )
    # A hosting service merges in a bare repository, which has no working tree or merge driver.
    repository.git("clone", "--bare", ".", bare := workspace.with_name("bare"))
    repository.git("-C", bare, "merge-tree", "--write-tree", "work0", "work1")

    repository.git("clone", "--config", "core.autocrlf=true", ".", clone)
    assert not (clone / "db/word_source.db").exists()
    packs = []
    for root in (workspace, clone):
        cli("build", "--lang", "en", "--only", "levels", "--levels", 6, cwd=root)
        files = (path for path in (root / "output").rglob("*") if path.is_file())
        packs.append({path.relative_to(root): path.read_bytes() for path in files})
        assert repository.git("-C", root, "status", "--porcelain") == ""
    assert packs[0] == packs[1]

    rows = query(clone / "db/word_source.db", "SELECT word, id, score FROM words_en")
    found = {word: (number, score) for word, number, score in rows}
    assert [found[word][1] for word in ("EAT", "EATABLE", "TEAM", "TEAMED")] == [4, 4, -1, -1]
    assert [found[word] for word in ("ZORBA", "ZORBB")] == [
        (new_id(w), 2) for w in ("ZORBA", "ZORBB")
    ]
    assert query(clone / "db/word_source.db", "SELECT count(*) > 0 FROM words_tr") == [(1,)]


@pytest.fixture
def team(desk):
    desk.words("set", "tin", 3)
    return Repository(desk.root)


def test_the_rule_for_ids_never_changes():
    assert [new_id("CAT"), new_id("DOG")] == [401660371, 1926731196]
    assert new_id("CAT", {401660371}) == 1894445598


def test_edits_to_one_word_merge_where_they_agree_or_touch_different_things(desk, team):
    def first():
        desk.words("set", "pin", 3, "--tag", "sport")
        desk.words("set", "tint", 2)

    def second():
        desk.take("aaa,1\ntint,2\n")
        desk.words("set", "pin", "--tag", "winter", "--family", "pint")

    team.merge(first, second)
    words = desk.lexicon().by_word
    assert words["PIN"] == Entry(5, "PIN", 3, "PINT", tags=frozenset({"sport", "winter"}))
    assert words["TINT"].id == new_id("TINT")


@pytest.mark.parametrize(
    ("first", "second", "settle", "score"),
    [
        (("set", "pin", 3), ("ban", "pin"), ("ban", "pin"), -1),
        (("set", "pin", 3), ("ban", "pin"), ("set", "pin", 1), 1),
        (("set", "pin", 3), ("remove", "pin"), ("remove", "pin"), None),
        (
            ("set", "pin", "--family", "tin"),
            ("set", "pin", "--family", "ant"),
            ("set", "pin", "--family", "ant"),
            1,
        ),
        (
            ("set", "pin", "--family", "tin"),
            ("set", "pin", "--family", "ant"),
            ("remove", "pin"),
            None,
        ),
        (("define", "pin", "a point"), ("define", "pin", "a peg"), ("define", "pin", "a peg"), 1),
    ],
)
def test_a_real_disagreement_names_the_word_until_it_is_settled(
    desk, team, first, second, settle, score
):
    team.merge(lambda: desk.words(*first), lambda: desk.words(*second))
    before = desk.saved()
    for arguments in (("find", "tap"), ("ban", "tap")):
        assert "PIN: its " in desk.words(*arguments, status=1).stderr
    assert "PIN: its " in desk.cli("build", "--lang", "en", cwd=desk.root, status=1).stderr
    assert desk.saved() == before
    desk.words(*settle)
    assert desk.lexicon().score("PIN") == desk.scores().get("PIN") == score


def test_a_later_edit_on_one_branch_is_no_disagreement_and_can_be_reverted(desk, team):
    team.merge(lambda: desk.words("ban", "tin"), lambda: desk.words("set", "tap", 4))
    assert desk.lexicon().score("TIN") == -1
    team.git("revert", "--no-edit", "work0")
    assert (desk.lexicon().score("TIN"), desk.scores()["TAP"]) == (3, 4)


def test_rows_that_another_tool_numbered_alike_both_stay(desk, team):
    def insert(word):
        desk.lexicon()
        query(desk.db, f"INSERT INTO words_en (word, score) VALUES ('{word}', 2)")
        desk.lexicon()

    team.merge(lambda: insert("CAT"), lambda: insert("DOG"))
    ids = {word: desk.lexicon().by_word[word].id for word in ("CAT", "DOG")}
    assert ids in ({"CAT": 12, "DOG": new_id("DOG")}, {"CAT": new_id("CAT"), "DOG": 12})


def test_edits_to_adopted_words_survive_a_merge(desk):
    desk.adopt([Entry(n, w, 0, w, True) for n, w in enumerate(["CAT", "CAT", "CAFÉ", "DOG"], 1)])
    Repository(desk.root).merge(
        lambda: desk.words("set", "dog", 0), lambda: desk.words("ban", "cat")
    )
    desk.db.unlink()
    lexicon = desk.lexicon()
    assert [lexicon.must_leave(word) for word in ("CAT", "CAFÉ", "DOG")] == [True, False, True]


def test_a_ban_on_one_branch_reaches_a_list_that_another_adopts(desk, team):
    theirs = [Entry(n, w, 1, w, True) for n, w in enumerate(["TAP", "CAT", "PIN"], 4)]
    team.merge(lambda: desk.adopt(theirs), lambda: desk.words("ban", "pin", "ant"))
    lexicon = desk.lexicon()
    assert lexicon.entries[:3] == [*theirs[:2], Entry(6, "PIN", -1, "PIN")]
    assert "ANT" in lexicon.filtered


def test_a_language_of_another_branch_is_not_here(desk, team):
    german = desk.root / "definitions/de.toml"
    german.parent.mkdir()
    shutil.copytree(PACKAGE / "definitions", german.parent, dirs_exist_ok=True)
    shutil.copy(german.with_name("en.toml"), german)
    desk.words("set", "hund", 1, lang="de")
    shutil.rmtree(desk.db.with_name("word_source_edits") / "de")
    assert "has no words" in desk.words("find", "hund", lang="de", status=1).stderr
    desk.words("set", "katze", 1, lang="de")
    assert desk.scores("de") == {"KATZE": 1}


def test_a_workspace_of_the_first_release_merges_once_git_leaves_its_database(tmp_path, cli):
    game = unpack_workspace(tmp_path)
    repository, database = Repository(game), game / "db/word_source.db"

    def work(word):
        said = cli("words", "ban", "--lang", "en", word, cwd=game).stderr
        assert "git rm --cached db/word_source.db" in said
        repository.git("rm", "--cached", "--force", "db/word_source.db")

    stored = database.read_bytes()
    tables = [f"{kind}_{code}" for kind in ("words", "retired") for code in ("en", "tr", "es")]
    rows = {table: set(query(database, f"SELECT * FROM {table}")) for table in [*tables, "credits"]}
    meanings = dict(query(database, "SELECT * FROM meanings_en"))
    repository.merge(lambda: work("team"), lambda: work("alcove"))
    assert not database.exists()
    assert read_meanings(database, "en") == meanings
    for table, before in rows.items():
        changed = before ^ set(query(database, f"SELECT * FROM {table}"))
        assert {row[1] for row in changed} == ({"TEAM", "ALCOVE"} if table == "words_en" else set())

    # Its ALCOVE of score 1 is another tool's doing, but older than the ban.
    database.write_bytes(stored)
    assert {"TEAM", "ALCOVE"} <= read_lexicon(database, language_of("en")).filtered.keys()
    assert repository.git("status", "--porcelain", "db") == ""
