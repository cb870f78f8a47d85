"""What may go out to players, by each way that there is."""

import json
import shutil

import pytest
from starlette.testclient import TestClient

from levelgen import LevelgenError, Project
from levelgen.model.lexicon import TONE_TAGS
from levelgen.server.app import site_app
from levelgen.support.owned_folder import owned_folder

SETTINGS = '[game]\nname = "Words"\nid = "com.example.words"\n'


@pytest.fixture
def project(game):
    """Twelve levels and some stand-in art are built, and nothing is frozen."""
    (game.root / "levelgen.toml").write_text(SETTINGS)
    game.define(12)
    game.build()
    with owned_folder(game.root / "output/textures") as folder:
        folder.publish({"ui_hd.png": b"picture"}, {})
    return Project(game.root)


def ways(project, **draft):
    root = project.workspace.root
    return {
        "site": lambda: project.site(root / "web", **draft),
        "app": lambda: project.app(root / "mobile", **draft),
        "serve": lambda: project.served_site(**draft),
        "export": lambda: project.export("en", root / "levels.json", **draft),
        "export to a folder": lambda: project.export("en", root / "levels", **draft),
    }


def assert_refused(project, cause, *, but=(), **draft):
    for name, way in ways(project, **draft).items():
        if name.split()[0] not in but:
            with pytest.raises(LevelgenError, match=cause):
                way()
    assert not any((project.workspace.root / name).exists() for name in ("web", "mobile"))


def kinds(project, way="site", **draft):
    return [fault.kind for fault in project.gate(way, **draft)]


def test_a_pack_shorter_than_its_release_never_goes_out(project, game):
    game.run("freeze")
    game.build("--levels", 5)
    assert_refused(project, "has 5 levels, and players have 12. Run `levelgen build --lang en`")
    assert kinds(project, draft=True) == ["short"]
    shutil.rmtree(game.folder)
    assert kinds(project) == ["missing"]


@pytest.mark.parametrize("command", [("ban",), ("remove",), ("set", 0)], ids=str)
def test_a_word_that_must_leave_stops_every_way_until_the_next_build(project, game, command):
    word = game.pack.level(3).board.words[-1]
    game.run("words", command[0], word, *command[1:])
    assert_refused(project, word, draft=True)
    [fault] = project.gate("freeze")
    assert (fault.kind, fault.remedy) == ("stale", "levelgen build --lang en")
    game.build()
    assert kinds(project) == []


def test_a_running_server_keeps_to_the_last_version_that_passed(project, game, caplog):
    game.run("freeze")
    http, old = TestClient(site_app(project.served_site())), game.level_files()[3]

    def served():
        http.get("site.json")
        return http.get("data/en/levels/2").content, http.get("data/en/levels/11").status_code

    game.run("reroll", 3)
    game.build("--levels", 5)
    assert served() == (old, 200)
    game.build()
    assert served() == (old, 200)
    assert "Run `levelgen freeze --lang en`" in caplog.text
    game.run("freeze")
    assert served() == (game.level_files()[3], 200) != (old, 200)


def test_freeze_takes_what_build_does_and_an_orphan_stays_in(project, game, cli):
    game.run("pack", "new", "days", "--kind", "daily", "--levels", 3)
    game.build()
    project.freeze("en")
    assert [(f.kind, f.remedy) for f in project.gate()] == [
        ("unfrozen", "levelgen freeze --pack days")
    ]
    assert "days.txt: 3 levels (3 new)" in game.run("freeze").stdout
    assert kinds(project) == []
    (game.root / "packs/days.toml").unlink()
    assert_refused(project, "days: has no file in this workspace", but=["export"], draft=True)


def test_unfrozen_levels_go_out_only_as_a_marked_draft_once_there_is_a_release(project, game):
    assert kinds(project) == []
    game.build("--levels", 8)
    game.run("freeze")
    game.build()
    assert_refused(project, r"4 levels \(9, 10, 11, 12\)(.|\n)*--draft", but=["export"])
    project.export("en", game.root / "plain.json")
    for way in ways(project, draft=True).values():
        way()
    marks = [
        json.loads((game.root / name).read_bytes()).get("draft")
        for name in ("web/site.json", "mobile/www/site.json", "levels.json", "plain.json")
    ]
    assert marks == [True, True, True, None]
    assert "draft-ribbon" in (game.root / "web/index.html").read_text()


def test_unreviewed_words_and_an_empty_filter_leave_only_as_a_draft(project, game):
    word = game.pack.level(1).dial
    (game.root / "unread.csv").write_text(f"word,approved\n{word},no\n")
    game.run("words", "import", "unread.csv")
    assert_refused(project, f"1 unreviewed word \\({word}\\)")
    assert "levelgen words review --lang en" in game.run("freeze", status=1).stderr
    project.words("en").approve(word)
    game.sql("DELETE FROM words_en WHERE score = -1")
    game.build()
    assert_refused(project, "vulgar.txt: is empty")
    assert kinds(project, draft=True) == kinds(project, "freeze") == []


@pytest.mark.parametrize("lost", ["released", "released/en.txt"])
def test_a_lost_released_file_stops_the_build(project, game, lost):
    game.run("freeze")
    (shutil.rmtree if lost == "released" else lambda path: path.unlink())(game.root / lost)
    assert "is missing, though en was frozen" in game.build(status=1).stderr
    shutil.rmtree(game.folder)
    with pytest.raises(LevelgenError, match="is missing, though en was frozen"):
        project.gate(draft=True)
    (game.root / ".levelgen-released/en.txt").unlink()
    game.build()


def test_a_freeze_is_taken_back_with_its_edits(project, game, cli):
    game.build("--levels", 8)
    game.run("freeze")
    game.run("reroll", 3)
    game.build()
    before = game.released.read_bytes(), (game.root / "level_edits/en/3.txt").read_bytes()
    game.run("freeze")
    cli("freeze", "--undo", cwd=game.root)
    assert (game.released.read_bytes(), (game.root / "level_edits/en/3.txt").read_bytes()) == before
    assert "No freeze was made" in cli("freeze", "--undo", cwd=game.root, status=1).stderr
    game.run("freeze")
    game.run("reroll", 3)
    assert "an undo would lose" in cli("freeze", "--undo", cwd=game.root, status=1).stderr


def test_a_new_tier_or_pin_over_frozen_levels_is_named_with_reroll(project, game):
    game.run("freeze")
    game.define(20)
    assert "reroll" not in game.build("--levels", 12).stderr
    more = "[[tier]]\nlevels = [5, 12]\ndifficulty = 20\n[[pin]]\nlevel = 2\ndifficulty = 900\n"
    game.define(4, more=more)
    said = game.build().stderr
    assert "`levelgen reroll --lang en 5-12`" in said
    assert "`levelgen reroll --lang en 2` applies a pin" in said


def test_a_childrens_pack_needs_tone_tags_and_makes_the_app_child_directed(project, game):
    def audience():
        project.app(game.root / "mobile")
        return json.loads((game.root / "mobile/settings.json").read_bytes())["audience"]

    assert audience() == "general"
    game.run("pack", "new", "small", "--kind", "kids", "--levels", 2)
    game.build()
    assert audience() == "children"
    (game.root / "levelgen.toml").write_text(f'{SETTINGS}[app]\naudience = "general"\n')
    project = Project(game.root)
    assert audience() == "general"

    tagged = (e.word for tag in TONE_TAGS for e in project.words("en").find(tags=tag))
    (game.root / "plain.csv").write_text("word,tags\n" + "".join(f"{w},-\n" for w in set(tagged)))
    game.run("words", "import", "plain.csv")
    assert "children" in kinds(project, draft=True)
    assert "words upgrade --lang en" in game.build(status=1).stderr
    assert "tone tag" in game.run("pack", "new", "tiny", "--kind", "kids", status=1).stderr


def test_an_adopted_level_with_a_fault_is_repaired_before_it_goes_out(game, foreign_pack):
    apart = ("TEAM", 4, 5, [("TEAM", 0, 4), ("EAT", 0, 0)], [])
    theirs = foreign_pack([apart], filtered=["BLARG"])
    game.run("adopt", theirs)
    game.build("--levels", 2)
    game.run("freeze")
    assert "adopt DIR --repair" in game.run("export", "levels.json", status=1).stderr
    game.run("adopt", theirs, "--repair")
    game.build("--levels", 2)
    game.run("export", "levels.json")
