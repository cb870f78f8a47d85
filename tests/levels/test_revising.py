"""Candidates, moves, hand edits and the pins that tune a level."""

import re
import shutil

import pytest

from levelgen import LevelgenError, Project
from levelgen.layout.locked import boards_around
from levelgen.model.level import Placement
from levelgen.model.limits import DEFAULT_LIMIT
from levelgen.project.draft import Draft
from levelgen.support.progress import SILENT


@pytest.fixture
def half_released(game):
    """Levels 1 to 20 are released, and 21 to 40 are only built."""
    game.build("--levels", 20)
    game.run("freeze")
    game.build()
    return game


def changed(before, after):
    return [number for number in before if before[number] != after[number]]


def test_candidates_record_nothing_and_a_pick_moves_no_other_level(half_released):
    game = half_released
    before, recorded = game.level_files(), game.released.read_bytes()
    was = Project(game.root).load("en").difficulty
    listed = game.run("reroll", 10, "--easier", "--candidates", 3).stdout
    offers = re.findall(r"dial (\w+), \d+ words, difficulty ([\d.]+), hit rate \d+%", listed)
    assert len({dial for dial, _ in offers}) == 3
    assert all(float(value) < 0.91 * was(10) for _, value in offers)
    assert (game.released.read_bytes(), (game.root / "level_edits").exists()) == (recorded, False)

    game.run("reroll", 10, "--easier", "--pick", 2)
    game.run("reroll", 30, "--harder")
    shutil.rmtree(game.root / "output")  # as on another machine
    game.build()
    assert changed(before, game.level_files()) == [10, 30]
    assert game.pack.level(10).dial == offers[1][0]
    assert Project(game.root).load("en").difficulty(30) >= 1.1 * was(30)
    assert game.check()["figures"]["en"]["min_word_gap"] not in range(10)

    edited = game.level_files()
    game.run("freeze")
    game.build()
    assert (game.level_files(), list(game.root.glob("level_edits/**/*.txt"))) == (edited, [])


def test_a_move_shifts_or_swaps_and_names_the_gaps_that_it_breaks(half_released):
    game = half_released
    before = game.level_files()
    assert "This changes 3 released levels" in game.run("move", 18, 23).stdout
    game.run("move", 2, 5, "--swap")
    game.run("move", 7, 9, "--dry-run")
    game.build()
    sources = {2: 5, 5: 2, 23: 18, **{n: n + 1 for n in range(18, 23)}}
    assert game.level_files() == {n: before[sources.get(n, n)] for n in before}

    game.define(more="".join(f'[[pin]]\nlevel = {n}\ninclude = ["TEA"]\n' for n in (26, 39)))
    game.build()
    assert (
        "TEA on levels 26 and 27 (it should rest for 10)"
        in game.run("move", 39, 27, "--swap").stdout
    )
    assert "level 41 is not released or built" in game.run("move", 1, 41, status=1).stderr


def test_an_edit_is_never_lost_to_a_freeze_and_loses_a_banned_word(half_released):
    game = half_released
    with Draft(Project(game.root).workspace, "en", SILENT).current() as draft:
        level = draft.candidates(5, "other", 1)[0].level
        draft.put({5: draft.marks_with(5, level)})
    assert "(level 5)" in game.run("freeze", status=1).stderr
    word = min(level.board.words, key=len)
    game.score(word, -1)
    assert re.search(rf"level 5: .*\({word} is banned\)", game.build().stdout)
    game.run("freeze")
    assert game.pack.level(5).dial == level.dial
    assert word not in game.pack.level(5).board.words


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("format 3\n", "Upgrade levelgen"),
        ("format 1\n<<<<<<< HEAD\n", "line 2: is damaged"),
        ("format 1\nlevel 3: TEAM\n  T E A M\n  . A . .\n  . R . .", "EAR cannot be spelled"),
    ],
)
def test_damaged_edits_are_refused(game, text, cause):
    (game.root / "level_edits").mkdir()
    (game.root / "level_edits/en.txt").write_text(f"levelgen level edits, {text}")
    assert cause in game.build(status=1).stderr


def test_a_pin_sets_difficulty_word_count_and_hardest_score(game):
    pins = {3: "difficulty = 18", 4: "difficulty = 36", 5: "words = 9", 6: "max_score = 1"}
    game.define(8, more="".join(f"[[pin]]\nlevel = {n}\n{pin}\n" for n, pin in pins.items()))
    pack = Project(game.root).compile("en", effort=0.2)
    assert [pack.difficulty(3), pack.difficulty(4)] == pytest.approx([18, 36], rel=0.15)
    assert len(pack.level(5).board.words) == 9
    assert {pack.lexicon.score(word) for word in pack.level(6).board.words} == {1}

    game.define(8, more='[[pin]]\nlevel = 1\nwords = 3\nboard = "TEAM\\n.A..\\n.T.."')
    with pytest.raises(LevelgenError, match="the drawn board already decides its words"):
        Project(game.root).compile("en")


def test_locked_words_keep_their_places_and_are_joined():
    locked = [Placement("STREAM", 0, 0, "across"), Placement("MASTER", 0, -3, "across")]
    boards = boards_around(locked, ["SEAM", "TEAM", "RATE"], DEFAULT_LIMIT)
    assert boards
    for board in boards:
        at = {placement.word: placement for placement in board.placements}
        assert len(at) == 5
        assert (at["STREAM"].x - at["MASTER"].x, at["STREAM"].y - at["MASTER"].y) == (0, 3)
