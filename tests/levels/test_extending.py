"""Definitions that extend others, and packs with board limits of their own."""

import pytest

from levelgen import LevelgenError, Project
from levelgen.definitions import load_definition
from levelgen.layout.request import Request
from levelgen.layout.solver import Solver
from levelgen.model.limits import BoardLimit
from levelgen.model.validity import board_faults

LANGUAGE = """\
format = 1
name = "English"
alphabet = { upper = "ABCDEFGHIJKLMNOPQRSTUVWXYZ", lower = "abcdefghijklmnopqrstuvwxyz" }
"""
BASE = """\
format = 1
defaults = { dial_length = 5, dial_score = 1, max_score = 2, words = 4, word_gap = 3, dial_gap = 9 }
tier = [{ levels = [1, 10], words = 3 }, { levels = [11, 20], dial_length = 6 }]
"""


@pytest.fixture
def extend(tmp_path):
    def tiers(text):
        (tmp_path / "base.toml").write_text(BASE)
        (tmp_path / "en.toml").write_text(LANGUAGE + text)
        return load_definition(tmp_path / "en.toml").pack.tiers

    return tiers


def test_an_own_tier_changes_only_its_rules_on_only_its_levels(extend):
    tiers = extend(
        'extends = "base.toml"\nlast_level = 30\ndefaults = { words = 5 }\n'
        "tier = [{ levels = [8, 12], max_score = 3 }]"
    )
    assert [(str(t.levels), t.words.most, t.dial_length.most, t.max_score) for t in tiers] == [
        ("1-7", 3, 5, 2),
        ("8-10", 3, 5, 3),
        ("11-12", 5, 6, 3),
        ("13-30", 5, 6, 2),
    ]


def test_last_level_drops_later_tiers_and_a_later_tier_stretches_the_last(extend):
    assert [str(t.levels) for t in extend('extends = "base.toml"\nlast_level = 4')] == ["1-4"]
    tiers = extend('extends = "base.toml"\ntier = [{ levels = [26, 30], words = 6 }]')
    assert [(str(t.levels), t.words.most) for t in tiers[1:]] == [("11-25", 4), ("26-30", 6)]


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ('extends = "typo.toml"', "en.toml: extends: there is no .*typo.toml"),
        ('extends = "en.toml"', "circle: en.toml extends en.toml"),
        ('extends = "base"', "extends: 'base' is not a file's name"),
        ("", r"has no \[\[tier\]\]"),
        ('extends = "base.toml"\ntier = [{ levels = [1, 5] }, { levels = 5 }]', "do not overlap"),
        ('extends = "base.toml"\nchapters = { first = "A" }', "chapters: 'first' is not a level"),
        ('extends = "base.toml"\npin = [{ level = 1, max_board = [13, 9] }]', "pack's limit"),
    ],
)
def test_a_fault_names_the_file_and_the_key(extend, text, error):
    with pytest.raises(LevelgenError, match=error):
        extend(text)


def boards_under(game, limit, rules):
    game.define(30, rules)
    path = game.root / "definitions/en.toml"
    path.write_text(f"max_board = {limit}\n{path.read_text()}")
    game.build()
    assert game.check()["faults"] == []
    return [level.board for level in Project(game.root).load("en").levels.values()]


@pytest.mark.parametrize("limit", [[9, 11], [8, 10]])
def test_a_portrait_pack_has_tall_boards_also_after_repairs(game, limit):
    boards = boards_under(game, limit, "words = [8, 10]\nmax_board = [12, 10]\nword_gap = 2")
    assert all(b.width <= min(b.height, limit[0]) and b.height <= limit[1] for b in boards)
    assert sum(board.width < board.height for board in boards) > 10
    game.run("freeze")
    game.run("reroll", 3)
    game.run("words", "ban", *{max(board.words, key=len) for board in boards[5:9]})
    game.build()
    assert game.check()["faults"] == []
    assert game.pack.level(3).board.width <= game.pack.level(3).board.height


def test_boards_can_be_longer_than_twelve(game):
    # On three rows, the long words must lie across, one after the other.
    chain = ["ABCDEFG", "GXH", "HIJKLMNO"]
    board = Solver().attempt(Request.exactly(chain, 14, 3))
    assert (board.width, board.height) == (14, 3)
    assert board_faults(board, BoardLimit(14, 3)) == []

    boards = boards_under(game, [14, 4], "words = 6")
    assert max(board.height for board in boards) == 4
    assert game.pack.limit == (14, 4)
