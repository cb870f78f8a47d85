"""The editor's server, asked as its page asks it."""

import json
import re
import shutil
from pathlib import Path

import pytest
from starlette.testclient import TestClient

from levelgen import Project
from levelgen.editor.app import TOKEN_HEADER, make_editor
from levelgen.plan import rules
from levelgen.revise import rework
from levelgen.revise.conflicts import SENTENCES
from levelgen.server.app import make_app
from tests.review.samples import add_daily_pack, roomy_level

HOME = "http://127.0.0.1:8100"


class Page:
    def __init__(self, root):
        self.client = TestClient(make_editor(Project(root), "secret"), base_url=HOME)

    def ask(self, action, **values):
        headers = {TOKEN_HEADER: "secret", "Origin": HOME}
        if action not in ("packs", "changes", "build", "freeze"):
            values = {"pack": "en", **values}
        return self.client.post(f"/api/{action}", json=values, headers=headers).json()

    def upload(self, text, **query):
        headers, query = {TOKEN_HEADER: "secret"}, {"pack": "en", "name": "levels.csv", **query}
        reply = self.client.post("/api/import_results", params=query, content=text, headers=headers)
        return reply.json()

    def changes(self, pack="en"):
        return next(each for each in self.ask("changes")["packs"] if each["pack"] == pack)

    def ban(self, word):
        return self.ask("edit_word", text=word, score=-1, dry_run=False)

    def listed(self):
        """The second look's levels that are not seen."""
        content = self.ask("content")["content"]
        return {c["level"]: c for c in content["concerns"] if c["level"] not in content["seen"]}

    def level(self, number, pack="en"):
        return self.ask("level", number=number, pack=pack)

    def change(self, action, number, pack="en", **values):
        shown = self.level(number, pack)["fingerprint"]
        return self.ask(action, pack=pack, number=number, shown=shown, **values)


@pytest.fixture
def page(game):
    return Page(game)


@pytest.fixture(scope="session")
def daily_game(released_game, made_once):
    """`released_game` with a short daily pack that is built and not frozen."""

    def make(folder):
        shutil.copytree(released_game, folder, dirs_exist_ok=True)
        add_daily_pack(folder)

    return made_once("daily_game", make)


@pytest.fixture
def two_packs(daily_game, tmp_path):
    return shutil.copytree(daily_game, tmp_path / "game")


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
    assert page.changes()["changed"] == [60, 70]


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
    assert not page.changes()["isBuilt"]


def test_a_ban_that_changes_only_a_daily_word_is_listed_built_and_frozen(page, game):
    pack = Project(game).load("en")
    on_boards = {word for level in pack.levels.values() for word in level.board.words}
    day, word = next((d, w) for d, w in pack.guess.days.items() if w not in on_boards)
    page.ban(word)
    page.ask("edit_word", text="zzxq", score=0, dry_run=False)
    page.ask("undo")

    sheet, english = page.ask("changes"), page.changes()
    assert sheet["words"] == [{"title": "English", "count": 1, "edits": [[word, "banned"]]}]
    assert [str(day), word] in [change[:2] for change in english["days"]]
    assert (english["changed"], english["isBuilt"]) == ([], False)
    stale = f"English holds {word}, banned since it was built. Press Build."
    assert [fault["text"] for fault in sheet["faults"]] == [stale]
    assert page.ask("freeze", packs=["en"])["error"] == f"Nothing was frozen.\n{stale}"

    page.ask("build", whole=False)
    assert page.changes()["isBuilt"]
    assert "daily word" in page.ask("freeze", packs=["en"])["notes"][0]
    assert page.changes()["days"] == page.ask("changes")["words"][0]["edits"] == []
    assert Project(game).gate() == []

    page.ask("edit_word", text=pack.level(1).dial, meaning="A word.", dry_run=False)
    assert not page.changes()["isBuilt"]


def test_one_build_and_one_freeze_take_every_pack_and_tell_what_was_planned_anew(two_packs):
    page, project = Page(two_packs), Project(two_packs)
    old = project.load("daily-en").levels
    page.ban(old[2].dial)
    assert page.changes("daily-en")["title"] == "Daily puzzle (English)"
    assert page.changes("daily-en")["outdated"] == [2]

    assert page.ask("build", whole=False)["said"] == "Built 2 packs"
    new = project.load("daily-en").levels
    assert page.changes("daily-en")["replanned"] == [n for n in old if old[n] != new[n]] != []
    assert page.ask("freeze", packs=["en", "daily-en"])["said"] == "Froze 2 packs"
    assert project.gate() == []


def test_a_freeze_keeps_the_undo_of_all_that_it_did_not_release(two_packs):
    page = Page(two_packs)
    daily = roomy_level(two_packs, range(1, 15), "daily-en")
    before = page.level(daily, "daily-en")["fingerprint"]
    page.change("lay_out", daily, "daily-en")
    page.change("see", 5, on=True, keys=[])
    page.change("lay_out", roomy_level(two_packs, range(100, 121)))
    page.ask("build", whole=False)
    assert page.ask("freeze", packs=["en"])["notes"][0].endswith("0 new and 1 changed.")

    assert page.ask("undo")["said"] == "Undone. Level 5: seen"
    undone = page.ask("undo")
    assert undone["said"] == f"Undone. Daily puzzle (English), Level {daily}: new layout"
    assert (undone["place"], undone["undo"]) == ({"pack": "daily-en", "levels": [daily]}, None)
    assert page.level(daily, "daily-en")["fingerprint"] == before


def test_an_unreviewed_word_is_told_with_its_button_and_no_command(page, game, cli):
    word = page.level(9)["dial"]
    (game / "unread.csv").write_text(f"word,approved\n{word},no")
    cli("words", "import", "--lang", "en", "unread.csv", cwd=game)
    (fault,) = page.ask("changes")["faults"]
    assert fault["text"].startswith(f"English asks for 1 unreviewed word ({word}).")
    assert (fault["button"], fault["stopsFreeze"]) == ("review", True)
    assert "levelgen" not in fault["text"]


def test_a_level_that_is_seen_leaves_the_list_until_it_has_a_new_reason(page):
    word = page.level(20)["dial"]
    page.ask("edit_word", text=word, score=4, dry_run=False)
    page.change("see", 20, on=True, keys=page.listed()[20]["keys"])
    assert 20 not in page.listed()

    rows = [f"{n},2000,{1100 if n == 20 else 1940}" for n in range(1, 41)]
    assert "40 levels" in page.upload("\n".join(["level,starts,finishes", *rows]))["notes"][0]
    assert page.listed()[20]["keys"][0] == "players-quit"
    assert next(iter(page.listed())) == 20


def test_results_go_to_every_pack_that_the_file_names_or_are_refused_in_the_pages_words(two_packs):
    page = Page(two_packs)
    assert page.upload("colour,size\nred,4")["refusals"][0].startswith("levels.csv: ")
    assert "Choose its pack" in page.upload("level,starts,finishes\n1,9,8", pack="")["refusals"][0]
    assert not list(two_packs.glob("results/*/*.json"))

    table = "language,pack,level,starts,finishes\nen,,1,90,80\nen,daily-en,2,70,60\ntr,,1,5,4"
    assert page.upload(table, pack="")["notes"] == [
        "English: imported 90 starts on 1 level.",
        "Daily puzzle (English): imported 70 starts on 1 level.",
    ]
    assert "“Replace anyway”" in page.upload("level,starts,finishes\n1,9,8")["refusals"][0]
    assert page.upload("level,starts,finishes\n1,9,8", how="force")["refusals"] == []


def test_every_word_that_is_offered_can_be_added_or_dropped(page, game):
    lexicon, refused = Project(game).load("en", numbers=[1]).lexicon, []
    for number in (10, 120):
        level = page.level(number)
        fit = [word for word, score in level["bonus"] if score > 0]
        for how, words in (("add", fit), ("drop", sorted(words_of(level)))):
            for word in words:
                reply = page.ask(
                    "lay_out", number=number, shown=level["fingerprint"], **{how: word}
                )
                assert ("error" in reply) == (word in level[f"cannot{how.title()}"]), reply
                if "error" in reply:
                    refused.append(reply["error"])
                else:
                    page.ask("undo")
    assert any("whole dial" in text for text in refused)

    on_board, bonus = page.level(120)["dial"], page.level(120)["bonus"]
    word = next(word for word, score in bonus if score > 0)
    Project(game).words("en").set(word, lexicon.score(word), family=on_board)
    assert "of one family" in page.level(120)["cannotAdd"][word]


def test_opening_a_level_with_a_locked_word_tries_no_other_words_on_it(page, monkeypatch):
    level, searched, search = page.level(120), [], rework.boards_around
    page.change("lock", 120, word=level["dial"], on=True)

    def boards_around(placements, free, *others):
        searched.append({*free, *(placement.word for placement in placements)})
        return search(placements, free, *others)

    monkeypatch.setattr(rework, "boards_around", boards_around)
    assert "whole dial" in "".join(page.level(120)["cannotDrop"].values())
    assert searched
    assert all(words == words_of(level) for words in searched)


def test_new_layouts_do_not_alternate_and_keep_one_locked_word_in_its_cells(page, game):
    levels = Project(game).load("en").levels
    number = max(levels, key=lambda n: len(levels[n].board.words))

    def place_of(word):
        placed = page.level(number)["placed"]
        top = max(y for _, _, y, _ in placed)
        return next((x, top - y, is_down) for text, x, y, is_down in placed if text == word)

    shown = [page.level(number)["fingerprint"]]
    for _ in range(3):
        page.change("lay_out", number)
        shown.append(page.level(number)["fingerprint"])
    assert len(set(shown)) == 4

    moved = 0
    for word in levels[number].board.words[:4]:
        page.change("lock", number, word=word, on=True)
        before = place_of(word)
        moved += "said" in page.change("lay_out", number)
        assert place_of(word) == before
        page.change("lock", number, word=word, on=False)
    assert moved


def test_laying_out_again_is_offered_only_if_it_mends_the_flaw(page, game, cli):
    levels = Project(game).load("en").levels
    hanging = {
        word: number
        for number in range(100, 121)
        for word, crossed in zip(
            levels[number].board.words, levels[number].board.crossings(), strict=True
        )
        if crossed == 1 and len(word) >= 4
    }
    hanging = dict(list(hanging.items())[:5])
    (game / "hard.csv").write_text("word,score\n" + "".join(f"{word},4\n" for word in hanging))
    cli("words", "import", "--lang", "en", "hard.csv", cwd=game)
    mended = 0
    for number in sorted(set(hanging.values())):
        is_offered = "hanging hard word" in page.level(number)["mendedByLayout"]
        reply = page.change("lay_out", number, without="hanging hard word")
        assert is_offered == ("error" not in reply)
        if is_offered:
            mended += 1
            assert "hanging" not in json.dumps(reply["patch"]["concerns"])
    assert mended


@pytest.mark.parametrize("aim", ["easier", "harder", "other"])
def test_a_candidate_is_not_on_the_list_once_it_is_chosen(page, game, aim):
    pack = Project(game).load("en")
    number = (max if aim == "easier" else min)(range(100, 121), key=pack.difficulty)
    for offer in page.ask("candidates", number=number, aim=aim, batch=0)["candidates"]:
        chosen = {key: offer[key] for key in ("dial", "placed", "keys")}
        patch = page.change("place", number, **chosen)["patch"]
        assert [concern["level"] for concern in patch["concerns"]] == patch["seen"]
        assert bool(patch["seen"]) == bool(offer["concerns"])


def test_conflicts_are_told_in_a_designers_words(page):
    twin = page.level(30)
    page.change("place", 110, dial=twin["dial"], placed=twin["placed"])
    conflicts = page.level(110)["conflicts"]
    assert "This level shares too many words with level 30." in conflicts
    assert "_" not in " ".join(conflicts)
    moved = page.change("move", 1, target=120, swap=True, dry_run=True)
    assert "its dial has another length" in " ".join(moved["effects"])
    # Each rule that the planner can name has a sentence.
    named = re.findall(r'yield f?"(\w+): ', Path(rules.__file__).read_text(encoding="utf-8"))
    assert set(named) - SENTENCES.keys() == set() != set(named)


def test_a_word_edit_patches_the_levels_that_a_new_reading_would_change(page):
    def levels_of(view):
        return {
            number: [*facts, [(view["words"][word], *place) for word, *place in placed], play]
            for number, *facts, placed, play in view["levels"]
        }

    shown = levels_of(page.ask("content")["content"])
    word = page.level(60)["placed"][-1][0]
    for edit in (
        {"text": "zzxq", "score": 0},
        {"text": word, "score": 3},
        {"text": word, "score": -1},
    ):
        patch = page.ask("edit_word", dry_run=False, **edit)["patch"]
        shown |= levels_of(patch)
        assert shown == levels_of(page.ask("content")["content"])
        assert patch["word"] == [edit["text"].upper(), edit["score"] >= 0]
    assert 60 in levels_of(patch)
