"""A workspace's target, which `build` holds to."""

import pytest


def aim(game, levels=""):
    (game.root / "levelgen.toml").write_text(f'[target]\ngame = "libgdx"\nlevels = {{{levels}}}')


def test_build_makes_exactly_the_games_count(game):
    aim(game, "en = 6")
    assert "levels 7 to 40 are not built" in game.build().stderr
    assert game.pack.numbers == [1, 2, 3, 4, 5, 6]
    assert "5 levels were asked for" in game.build("--levels", 5, status=1).stderr
    aim(game, "en = 41")
    assert "A shorter pack crashes the game" in game.build(status=1).stderr
    assert len(game.pack.numbers) == 6


@pytest.mark.parametrize(
    ("rules", "cause"),
    [("dial_length = [7, 9]", "dial_length is 7-9"), ("max_board = [13, 10]", "is 13 x 10")],
)
def test_tiers_that_allow_too_much_are_refused(game, rules, cause):
    aim(game)
    game.define(rules=rules)
    definitions = game.root / "definitions/en.toml"
    definitions.write_text(f"max_board = [14, 14]\n{definitions.read_text()}")
    assert cause in game.build(status=1).stderr
    assert not game.folder.exists()


def test_a_released_level_that_the_game_cannot_show_is_refused(game, foreign_pack):
    level = ("ESTIMATES", 9, 3, [("ESTIMATES", 0, 2)], [("EAT", 0, 2)])
    game.run("adopt", foreign_pack([level]))
    game.build("--levels", 1)
    aim(game)
    assert "level 1 (the dial has 9 letters" in game.build("--levels", 1, status=1).stderr
