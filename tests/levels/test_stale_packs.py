"""What keeps a wrong pack from being released, and a released one from being lost."""

import os

import pytest

from levelgen.support.text_files import write_whole


@pytest.mark.parametrize("is_on_a_board", [True, False])
def test_freeze_and_site_refuse_a_word_banned_since_the_build(game, cli, is_on_a_board):
    game.define(3)
    game.build()
    word = game.pack.level(2).board.words[-1] if is_on_a_board else "GARDENS"
    game.run("words", "ban", word)
    assert f"holds {word}, banned since" in game.run("freeze", status=1).stderr
    assert f"holds {word}, banned since" in cli("site", "web", cwd=game.root, status=1).stderr
    assert not game.released.exists()
    game.build()
    game.run("freeze")


def release_to(game, folder):
    line = f'released = "{folder}"' if folder else ""
    (game.root / "levelgen.toml").write_text(f"format = 1\n[paths]\n{line}\n")


@pytest.mark.parametrize(
    ("right", "wrong", "is_marked"),
    [
        ("", "relesed", False),
        ("", "definitions", False),
        ("data/shipped", "frozen", False),
        ("../assets/shipped", "../asets/shipped", False),
        ("../assets/shipped", "elsewhere", True),
        ("shipped", "", True),
    ],
)
def test_a_mistyped_released_path_is_an_error(game, right, wrong, is_marked):
    game.define(3)
    release_to(game, right)
    game.build()
    game.run("freeze")
    if not is_marked:  # as the first release left it
        (game.root / ".levelgen-frozen").unlink(missing_ok=True)
    game.build()
    release_to(game, wrong)
    assert "Correct paths.released" in game.build(status=1).stderr
    (game.root / "anew").mkdir()
    release_to(game, "anew")
    game.build()


def test_drafts_that_a_kill_left_are_cleared(game, tmp_path):
    game.define(3)
    game.released.parent.mkdir()
    (draft := game.released.with_name(".en.txt.0a1b.draft")).touch()
    game.build()
    assert not draft.exists()

    old, busy = (tmp_path / f".report.html.{name}.draft" for name in ("old", "busy"))
    old.touch(), busy.touch(), os.utime(old, (0, 0))
    write_whole(tmp_path / "report.html", b"")
    assert (old.exists(), busy.exists()) == (False, True)
