"""The public Project does what the commands do, and returns data."""

import contextlib
import re
from pathlib import Path

import pytest

from levelgen import LevelgenError, Project

QUICK = {"effort": 0.2}


def test_compiling_writes_nothing_and_gives_the_pack_that_a_build_writes(game):
    project, before = Project(game.root), set(game.root.rglob("*"))
    compiled = project.compile("en", **QUICK)
    assert not (game.root / "output").exists()
    assert {path for path in game.root.rglob("*") if "db" not in path.parts} <= before

    project.build("en", **QUICK)
    loaded = project.load("en")
    assert loaded.levels == compiled.levels
    for number in (1, 40):
        assert loaded.difficulty(number) == compiled.difficulty(number) > 0
        assert loaded.bonus_words(number) == compiled.bonus_words(number)


def test_bonus_words_are_all_that_the_dial_spells_but_the_board_and_the_banned(game):
    game.define(1, more='[[pin]]\nlevel = 1\nboard = """\nTEAM\n.A..\n.T..\n"""')
    project = Project(game.root)
    project.words("en").ban("meat")
    project.build("en", **QUICK)
    bonus = project.load("en").bonus_words(1)
    assert {"TEA", "MATE", "TAME"} <= set(bonus)
    assert not {"TEAM", "EAT", "MEAT", "TEE"} & set(bonus)


def test_a_loaded_pack_needs_its_files_no_more(game):
    game.build()
    pack = Project(game.root).load("en")
    game.folder.rename(game.root / "gone")
    assert all(pack.bonus_words(n) is not None and pack.difficulty(n) for n in range(1, 41))
    with pytest.raises(LevelgenError, match="has no level 41"):
        pack.level(41)


def test_progress_and_notes_go_to_the_callbacks_alone(game, capsys):
    game.define(more='[[pin]]\nlevel = 2\ndial = "TEAM"')
    steps, notes = [], []
    project = Project(game.root, on_progress=lambda *step: steps.append(step), on_note=notes.append)
    project.build("en", levels=5, **QUICK)
    assert steps == [("en levels", done, 5) for done in range(6)]
    assert any("the pin for level 2 overrules its tier" in note for note in notes)
    assert capsys.readouterr() == ("", "")


def test_ban_repair_diff_and_reroll(game):
    project = Project(game.root)
    project.build("en", **QUICK)
    assert project.freeze("en").new_levels == 40
    words, word = project.words("en"), min(project.load("en").level(7).board.words, key=len)

    edit = words.ban(word.lower())
    assert [change.after.score for change in edit.changes] == [-1]
    assert 7 in edit.levels
    assert edit.levels == list(words.where(word).levels)
    assert len(project.build("en").repairs) == len(edit.levels)
    assert project.diff().as_json()["languages"]["en"]["released_levels"] == edit.levels

    project.freeze("en")
    level = project.reroll("en", 20)
    project.build("en")
    assert project.load("en", numbers=[20]).levels == {20: level}
    with pytest.raises(LevelgenError, match="score 5"):
        words.set("garden", 5)


def test_faults_are_data_and_the_old_function_still_gives_sentences(game):
    game.build("--levels", 4)
    (game.folder / "levels/1").write_text("{")
    (game.folder / "levels/2").unlink()
    faults = Project(game.root).check(game.folder).faults
    assert [(f.kind, f.level, f.file.name, f.place) for f in faults] == [
        ("unreadable", 2, "1", "level 2"),
        ("numbering", 3, "2", None),
        ("manifest", None, "manifest.json", None),
        ("manifest", None, "manifest.json", None),
    ]
    assert faults[0].message.startswith("the file is not JSON")


def test_the_example_in_the_docs_runs(tmp_path, capsys):
    page = (Path(__file__).parents[2] / "docs/reference/library.md").read_text(encoding="utf-8")
    with contextlib.chdir(tmp_path):
        exec(re.search(r"```python\n(.*?)```", page, re.S)[1], {})
    assert re.match(r"([A-Z.]+\n)+[A-Z.]+ \[", capsys.readouterr().out)
