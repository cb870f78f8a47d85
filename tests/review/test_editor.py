"""The editor's server, asked as its page asks it."""

import shutil

import pytest
from starlette.testclient import TestClient

from levelgen import Project
from levelgen.editor.app import TOKEN_HEADER, make_editor
from levelgen.server.app import make_app

HOME = "http://127.0.0.1:8100"


class Page:
    def __init__(self, root):
        self.client = TestClient(make_editor(Project(root), "secret"), base_url=HOME)

    def ask(self, action, **values):
        headers = {TOKEN_HEADER: "secret", "Origin": HOME}
        return self.client.post(
            f"/api/{action}", json={"pack": "en", **values}, headers=headers
        ).json()

    def level(self, number):
        return self.ask("level", number=number)

    def change(self, action, number, **values):
        return self.ask(action, number=number, shown=self.level(number)["fingerprint"], **values)


@pytest.fixture
def page(game):
    return Page(game)


def words_of(level):
    return {word for word, *_ in level["placed"]}


@pytest.mark.parametrize(
    "headers",
    [
        {},
        {TOKEN_HEADER: "of an earlier run"},
        {TOKEN_HEADER: "secret", "Origin": "http://127.0.0.1:8000"},
        {TOKEN_HEADER: "secret", "Origin": "null"},
        {TOKEN_HEADER: "secret", "Host": "games.example:8100"},
    ],
)
def test_only_its_own_page_is_answered(released_game, headers):
    client = Page(released_game).client
    assert client.post("/api/state", json={"pack": "en"}, headers=headers).status_code == 403
    own = client.post("/api/state", json={"pack": "en"}, headers={TOKEN_HEADER: "secret"})
    assert own.json()["undo"] is None


def test_it_serves_its_page_alone_and_the_games_server_has_none_of_it(released_game):
    client, games = Page(released_game).client, TestClient(make_app(released_game / "output"))
    assert client.get("/editor/page/main.js").status_code == 200
    assert client.get("/editor/app.py").status_code == 404
    assert client.get("/play/guessed/site.json").status_code == 404
    assert games.get("/editor/page/main.js").status_code == 404


def test_a_bad_request_is_refused_in_words(page, game):
    assert "number is not a" in page.ask("level", number="7")["error"]
    assert "no pack '../en'" in page.ask("content", pack="../en")["error"]
    assert "not a word with its place" in page.change("place", 7, dial="A", placed=[[1]])["error"]
    level = page.level(7)
    level["placed"][0][2] += 30
    assert (
        "not connected"
        in page.change("place", 7, dial=level["dial"], placed=level["placed"])["error"]
    )
    assert not (game / "level_edits").exists()


def test_words_are_added_and_dropped_around_locked_ones(page):
    level = page.level(110)
    first, second, *_, last = sorted(level["placed"], key=lambda placed: -len(placed[0]))
    for word, *_ in (first, second):
        page.change("lock", 110, word=word, on=True)
    page.change("lay_out", 110, drop=last[0])
    assert words_of(page.level(110)) == words_of(level) - {last[0]}
    page.change("lay_out", 110, add=last[0].lower())
    now = {word: place for word, *place in page.level(110)["placed"]}
    assert now.keys() == words_of(level)
    for axis in (0, 1):
        assert now[first[0]][axis] - now[second[0]][axis] == first[axis + 1] - second[axis + 1]


def test_undo_and_a_command_beside_the_editor_lose_nothing(page, game, cli):
    original = page.level(60)["fingerprint"]
    page.change("lay_out", 60)
    page.change("lay_out", 70)
    page.ask("edit_word", text="zzxq", score=0, dry_run=False)
    shown, stamp = page.level(70)["fingerprint"], page.ask("state")["stamp"]

    cli("reroll", "--lang", "en", 70, "--easier", cwd=game)
    cli("words", "set", "--lang", "en", "qxzz", 0, cwd=game)
    assert page.ask("state")["stamp"] != stamp
    rerolled = page.level(70)["fingerprint"]
    assert "changed meanwhile" in page.ask("lay_out", number=70, shown=shown)["error"]

    assert page.ask("undo")["said"] == "Undone. ZZXQ: bonus only"
    assert [page.ask("word", text=word)["score"] for word in ("zzxq", "qxzz")] == [None, 0]
    assert "cannot be undone" in page.ask("undo")["error"]
    page.ask("undo")
    assert [page.level(n)["fingerprint"] for n in (60, 70)] == [original, rerolled]
    page.ask("redo")
    assert page.ask("changes")["changed"] == [60, 70]


def test_an_unreleased_edit_is_built_elsewhere_and_undone_after_a_build(game, cli, tmp_path):
    for folder in ("released", ".levelgen-released"):
        shutil.rmtree(game / folder)
    cli("build", "--lang", "en", "--only", "levels", "--levels", 8, cwd=game)
    page, planned = Page(game), Project(game).load("en").levels
    before = page.level(3)["fingerprint"]
    offer = page.ask("candidates", number=3, aim="other", batch=0)["candidates"][0]
    page.change("place", 3, dial=offer["dial"], placed=offer["placed"])
    page.ask("build", whole=False)

    clone = shutil.copytree(game, tmp_path / "clone", ignore=shutil.ignore_patterns("output"))
    built = Project(clone).compile("en", levels=8).levels
    assert built == Project(game).load("en").levels
    assert [n for n in planned if planned[n] != built[n]] == [3]
    page.ask("undo")
    assert page.level(3)["fingerprint"] == before
    assert not page.ask("changes")["isBuilt"]
