"""`levelgen export` as a command. tests/engines has its content and its loaders."""

import json

TEAM = '[[pin]]\nlevel = 1\nboard = """\nTEAM\n.A..\n.T..\n"""\n'


def test_a_level_has_the_documented_shape(game):
    game.define(3, more=f'{TEAM}[chapters]\n1 = "=Sunrise"\n3 = "Noon"\n9 = "Night"')
    game.run("words", "define", "TEAM", "A side | A crew")
    game.run("words", "define", "EAT", "To dine")
    game.build()
    game.run("export", "levels.json")
    exported = json.loads((game.root / "levels.json").read_bytes())
    first = exported["levels"][0]
    assert "MATE" in first.pop("bonus")
    assert [exported[key] for key in ("format", "language", "pack")] == [1, "en", "en"]
    assert [placed.pop("meaning") for placed in first["words"]] == ["A side | A crew", "To dine"]
    assert first == {
        "number": 1,
        "chapter": "=Sunrise",
        "dial": "TEAM",
        "width": 4,
        "height": 3,
        "difficulty": 10.2,
        "seconds": 26,
        "hints": 0.01,
        "sticking_word": "EAT",
        "hit_rate": 0.22,
        "board": "18f3a1aa7a64",
        "released": False,
        "rows": ["TEAM", ".A..", ".T.."],
        "words": [
            {"word": "TEAM", "row": 0, "column": 0, "direction": "across"},
            {"word": "EAT", "row": 0, "column": 1, "direction": "down"},
        ],
    }
    assert [level["chapter"] for level in exported["levels"]] == ["=Sunrise", "=Sunrise", "Noon"]
    game.run("export", "levels.csv")
    row = (game.root / "levels.csv").read_text("utf-8-sig").splitlines()[1]
    assert row.startswith("1,'=Sunrise,TEAM,4,3,10,TEAM/.A../.T..,TEAM EAT,0:0:across 0:1:down,")
    assert row.endswith(",26,1,EAT,22")


def test_another_ending_is_refused_and_nothing_is_overwritten(game):
    before = game.db.read_bytes()
    assert "must end in .csv or .json" in game.run("export", game.db, status=1).stderr
    assert game.db.read_bytes() == before


def test_a_folder_is_replaced_but_for_other_peoples_files(game):
    game.define(3)
    game.build()
    game.run("export", "--draft", "v1.0/")
    folder = game.root / "v1.0"
    assert json.loads((folder / "index.json").read_bytes())["draft"] is True
    assert json.loads((folder / "levels-001.json").read_bytes())["draft"] is True
    (folder / "index.json.meta").write_text("Unity's")
    game.run("export", folder)
    assert "draft" not in json.loads((folder / "index.json").read_bytes())
    assert (folder / "index.json.meta").read_text() == "Unity's"


def test_a_folder_never_takes_the_place_of_other_work(game):
    game.define(3)
    game.build()
    (game.root / "theirs").mkdir()
    (game.root / "theirs/index.json").write_text("theirs")
    before = game.files()
    for place, cause in {
        "output/data/en/": "holds other output",
        "output/": "holds the workspace",
        ".": "holds the workspace",
        "theirs/": "index.json: is in the way",
    }.items():
        assert cause in game.run("export", place, status=1).stderr
    assert game.files() == before
    assert (game.root / "theirs/index.json").read_text() == "theirs"


def test_an_edited_level_is_not_called_released(game):
    game.define(3)
    game.build()
    game.run("freeze")
    game.run("reroll", 2)
    game.build()
    game.run("export", "levels.json")
    levels = json.loads((game.root / "levels.json").read_bytes())["levels"]
    assert [level["released"] for level in levels] == [True, False, True]
