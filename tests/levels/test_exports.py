"""`levelgen export`, and the loaders that read it."""

import csv
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

LOADERS = Path(__file__).parents[2] / "loaders"
TEAM = '[[pin]]\nlevel = 1\nboard = """\nTEAM\n.A..\n.T..\n"""\n'
GODOT_PROGRAM = """\
extends SceneTree

func _init():
	var file = File.new()
	file.open("res://levels.json", File.READ)
	var pack = load("res://level_pack.gd").new(parse_json(file.get_as_text()))
	var drawn = []
	for level in pack.levels:
		var letters = []
		for placed in level["words"]:
			var cells = pack.cells(level["number"], placed["word"])
			for at in range(cells.size()):
				letters.append([cells[at].y, cells[at].x, placed["word"][at]])
		var accepted = []
		for word in level["bonus"] + [level["dial"]]:
			accepted.append(pack.is_bonus(level["number"], word))
		drawn.append([letters, accepted])
	file.open("res://drawn.json", File.WRITE)
	file.store_string(to_json(drawn))
	file.close()
	quit()
"""


@pytest.fixture(scope="module")
def turkish(small_pack, tmp_path_factory, cli):
    folder = tmp_path_factory.mktemp("exports")
    for name in ("levels.json", "levels.csv"):
        cli("export", "--lang", "tr", folder / name, cwd=small_pack.parent)
    return folder, json.loads((folder / "levels.json").read_bytes())


def test_a_level_has_the_documented_shape(game):
    game.define(3, more=f'{TEAM}[chapters]\n1 = "=Sunrise"\n3 = "Noon"\n9 = "Night"')
    game.build()
    game.run("export", "levels.json")
    exported = json.loads((game.root / "levels.json").read_bytes())
    first = exported["levels"][0]
    assert "MATE" in first.pop("bonus")
    assert exported | {"levels": None} == {
        "format": 1, "language": "en", "pack": "en", "levels": None
    }  # fmt: skip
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


def test_the_csv_has_a_mark_for_excel_and_the_same_levels(turkish):
    folder, exported = turkish
    data = (folder / "levels.csv").read_bytes()
    assert data.startswith(b"\xef\xbb\xbfnumber,")
    rows = list(csv.DictReader(data.decode("utf-8-sig").splitlines()))
    assert [(row["dial"], row["rows"].split("/"), row["bonus"].split()) for row in rows] == [
        (level["dial"], level["rows"], level["bonus"]) for level in exported["levels"]
    ]
    assert set("İŞĞÜÖÇ") <= set("".join(row["words"] for row in rows))


def test_the_unity_loader_has_a_field_of_the_right_type_for_each_key(turkish):
    _, exported = turkish
    source = (LOADERS / "unity/LevelPack.cs").read_text()
    level = exported["levels"][-1]
    plain = {int: "int", float: "float", str: "string"}
    lists = {
        "levels": "PackLevel[]",
        "words": "PackWord[]",
        "rows": "string[]",
        "bonus": "string[]",
    }
    for name, value in {
        "LevelPack": exported,
        "PackLevel": level,
        "PackWord": level["words"][0],
    }.items():
        body = source.partition(f"class {name}\n")[2].partition("\n}")[0]
        fields = {key: kind for kind, key in re.findall(r"public (\S+) (\w+);", body)}
        assert fields == {key: lists.get(key) or plain[type(value[key])] for key in value}


def test_the_godot_loader_puts_every_letter_in_its_cell(turkish):
    assert shutil.which("godot3-server"), "godot3-server is not on PATH."
    folder, exported = turkish
    shutil.copy(LOADERS / "godot/level_pack.gd", folder)
    (folder / "project.godot").touch()
    (folder / "draw.gd").write_text(GODOT_PROGRAM)
    command = ["godot3-server", "--path", folder, "--script", "res://draw.gd"]
    subprocess.run(
        command, env=os.environ | {"HOME": str(folder)}, timeout=120, capture_output=True
    )
    drawn = json.loads((folder / "drawn.json").read_bytes())
    for level, (letters, accepted) in zip(exported["levels"], drawn, strict=True):
        assert set(map(tuple, letters)) == {
            (row, column, letter)
            for row, text in enumerate(level["rows"])
            for column, letter in enumerate(text)
            if letter != "."
        }
        assert accepted == [True] * len(level["bonus"]) + [False]
