"""Runs the Unity loader under Mono and the Godot loader in Godot, on real exports."""

import json
import os
import re
import shutil
import subprocess
from datetime import date, timedelta
from pathlib import Path

import pytest

HERE = Path(__file__).parent
LOADERS = HERE.parents[1] / "loaders"
NOT_A_WORD, ON_BOARD, BONUS, ALREADY_FOUND = range(4)
PACKS = ("tr", "winter-tr", "daily-tr")


@pytest.fixture(scope="module")
def unity_player(tmp_path_factory, need):
    need("mcs")
    program = tmp_path_factory.mktemp("unity") / "Player.exe"
    sources = [LOADERS / "unity/LevelPack.cs", HERE / "JsonUtility.cs", HERE / "Player.cs"]
    command = ["mcs", "-warnaserror", "-r:System.Json", f"-out:{program}", *sources]
    subprocess.run(command, check=True)
    return program


@pytest.fixture(params=["unity", "unity, filling missing fields", "godot"])
def ask(request, exports, tmp_path, need):
    """`ask(visits)` gives the loader's answers. The exports are copied into `tmp_path`."""
    shutil.copytree(exports, tmp_path, ignore=shutil.ignore_patterns("game"), dirs_exist_ok=True)
    if request.param == "godot":
        need("godot3-server")
        for script in (LOADERS / "godot/level_pack.gd", HERE / "player.gd"):
            shutil.copy(script, tmp_path)
        (tmp_path / "project.godot").touch()
        command = ["godot3-server", "--path", tmp_path, "--script", "res://player.gd"]
    else:
        mode = "plain" if request.param == "unity" else "filled"
        command = ["mono", request.getfixturevalue("unity_player"), mode]

    def run(visits):
        (tmp_path / "questions.json").write_text(json.dumps(visits))
        environment = os.environ | {"HOME": str(tmp_path)}
        result = subprocess.run(
            command, cwd=tmp_path, env=environment, timeout=120, capture_output=True, text=True
        )
        assert not re.search("SCRIPT ERROR|Exception|is missing", result.stdout + result.stderr)
        return json.loads((tmp_path / "answers.json").read_bytes())

    return run


def about_a_level(level):
    number, words = level["number"], [placed["word"] for placed in level["words"]]
    yield ["dial", number], level["dial"]
    yield ["board", number], "/".join(level["rows"])
    for placed in level["words"]:
        yield ["judge", number, placed["word"], []], ON_BOARD
        yield ["meaning", number, placed["word"]], placed["meaning"]
    for word in level["bonus"][:3]:
        yield ["judge", number, word, words], BONUS
        yield ["judge", number, word, [word]], ALREADY_FOUND
    yield ["judge", number, words[0], words], ALREADY_FOUND
    yield ["judge", number, level["dial"][0], []], NOT_A_WORD
    yield ["solved", number, words[1:]], False
    yield ["solved", number, words], True


def about_a_pack(pack):
    """Yields each question with its right answer."""
    count = len(pack["levels"])
    yield ["title"], f"{pack.get('title', '')} {count}"
    for level in [*reversed(pack["levels"]), pack["levels"][-1]]:
        yield from about_a_level(level)
    yield ["dial", 0], ""
    yield ["dial", count + 1], ""
    yield ["define", pack["glossary"][0]["word"]], pack["glossary"][0]["meaning"]
    yield ["define", "XXX"], ""
    days = pack.get("guess", {}).get("days", [])
    for offset in (-1, 0, 35, 40, 455, 456, 5000):  # They cross New Year and a leap day.
        day = date(2026, 12, 1) + timedelta(offset)
        is_open = pack.get("kind") == "daily" and offset >= 0
        yield ["level on", str(day)], pack["levels"][offset % count]["date"] if is_open else ""
        word = ""
        if days:
            word = days[(day - date.fromisoformat(days[0]["date"])).days % len(days)]["word"]
        yield ["word on", str(day)], word


def test_a_loader_plays_every_level_of_both_forms(ask, exported):
    visits, expected = [], []
    for name in PACKS:
        questions, answers = zip(*about_a_pack(exported(f"{name}.json")), strict=True)
        forms = [{"source": name}, {"source": f"{name}.json"}]
        for form in [*forms, forms[1] | {"parsed": True}]:
            visits.append(form | {"questions": questions})
            expected.append(list(answers))
    assert ask(visits) == expected


def test_a_loader_reads_one_level_without_the_other_files(ask, exported, tmp_path):
    for path in (tmp_path / "tr").glob("*.*"):
        if path.name not in ("index.json", "levels-003.json"):
            path.unlink()
    questions, answers = zip(*about_a_level(exported("tr.json")["levels"][19]), strict=True)
    assert ask([{"source": "tr", "questions": questions}]) == [list(answers)]


def test_the_unity_loader_has_a_field_for_each_key_of_the_schema():
    source = (LOADERS / "unity/LevelPack.cs").read_text()
    schema = json.loads((LOADERS / "export.schema.json").read_bytes())
    tables = [schema, *schema["$defs"].values()]
    keys = {key for table in tables for key in table.get("properties", ())}
    assert set(re.findall(r"public \S+ @?(\w+);", source)) == keys
