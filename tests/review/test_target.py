"""`check --target libgdx`, and `diff`'s warning for such a game."""

import json

import pytest

import levelgen
from tests.art.studio import Studio, solid
from tests.review.samples import LEVELS, MEAT_TEA, TEAM_EAT, TEAM_MAT, WORDS, write_pack

LONG_WORDS = WORDS | {9: "ESTIMATES", 10: "STEAMIER"}
NINE_LETTERS = '{"a":["9,0,2"],"d":["2,0,2"],"o":"9,3,ESTIMATES"}'
EIGHT_LETTERS = '{"a":["10,0,2"],"d":["2,2,2"],"o":"8,3,STEAMIER"}'


@pytest.fixture
def studio(tmp_path):
    """Its output is all that the game needs for English."""
    studio = Studio(tmp_path)
    for name in ("en", "level_clear_en", "howtoplay_1"):
        studio.sprite(f"{name}.png", solid(4, 4))
    studio.pack(use_indexes=False)
    add_language(studio, "en", levels=[*LEVELS, EIGHT_LETTERS], words=LONG_WORDS)
    return studio


def add_language(studio, code, **contents):
    folder = write_pack(studio.out / "data" / code, **contents)
    (folder / "strings.properties").write_text("play=Play\n")


@pytest.fixture
def faults(cli, studio):
    def run(*options, folder="output"):
        arguments = ("check", folder, "--json", "--target", "libgdx", *options)
        result = cli(*arguments, cwd=studio.root, status=None)
        found = json.loads(result.stdout)["faults"]
        assert result.exit_code == bool(found)
        return found

    return run


def test_a_pack_that_the_game_takes(faults):
    assert faults("--levels", "en=4") == []


def test_a_long_dial_is_a_fault_only_for_the_target(cli, studio, faults):
    (studio.out / "data/en/levels/1").write_text(NINE_LETTERS)
    cli("check", studio.out)
    (fault,) = levelgen.Project(studio.root).check(target="libgdx").faults
    assert (fault.kind, fault.level) == ("target", 2)
    assert "the dial has 9 letters, and a libGDX game takes 8" in faults()[0]


def test_a_board_that_only_the_pack_allows(studio, faults):
    (studio.out / "data/en/levels/0").write_text(TEAM_EAT.replace("4,3,", "4,11,"))
    assert any("the board is 4 x 11, and a libGDX game takes 12 x 10" in f for f in faults())


def test_the_level_count_comes_from_the_option_or_else_the_workspace(cli, studio, faults):
    assert "expects 5, so it crashes" in faults("--levels", "en=5")[0]
    assert "has no pack for tr" in faults("--levels", "tr=4")[0]
    (studio.root / "levelgen.toml").write_text('[target]\ngame = "libgdx"\nlevels = { en = 3 }')
    assert "has 4 levels, and the game expects 3, so it never reaches" in faults()[0]
    assert faults("--levels", "en=4") == []
    cli("check", studio.out, "--levels", "en=4", status=2)
    cli("check", studio.out, "--target", "libgdx", "--levels", "4", status=2)


@pytest.mark.parametrize("folder", ["output", "output/data", "output/data/es"])
def test_what_a_new_language_lacks(studio, faults, folder):
    write_pack(studio.out / "data/es")
    strings, flag, level_clear = faults(folder=folder)
    assert "strings.properties: is missing" in strings
    assert "region 'es'" in flag
    assert "region 'level_clear_es'" in level_clear


def test_help_pictures_that_lost_their_numbers(studio, faults):
    studio.pack(use_indexes=True)
    (fault,) = faults()
    assert "use_indexes = false" in fault


def test_diff_names_the_levels_that_can_strand_a_player(cli, tmp_path):
    moved = '{"a":["3,0,3"],"d":["1,2,3"],"o":"3,4,TEAM"}'
    write_pack(tmp_path / "old/en", [TEAM_EAT, TEAM_MAT, MEAT_TEA, TEAM_EAT])
    write_pack(tmp_path / "new/en", [TEAM_MAT, moved, MEAT_TEA, MEAT_TEA])
    text = cli("diff", "old/en", "new/en", cwd=tmp_path).stdout
    assert "Saved games survive, but some are at risk in an existing libGDX game." in text
    assert "2 levels lost a word: 1, 4. In an existing libGDX game" in text
    found = json.loads(cli("diff", "old/en", "new/en", "--json", cwd=tmp_path).stdout)
    assert found["stranding_levels"] == {"en": [1, 4]}
