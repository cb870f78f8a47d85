"""Languages unlike the shipped ones: right to left, with a tile of two letters, of a region."""

import json

import pytest
from PIL import Image, ImageOps

from levelgen import Project
from levelgen.definitions import load_definition
from tests.words.small_languages import HEBREW, add_hebrew_font, build_languages


@pytest.fixture(scope="module")
def studio(made_once):
    return made_once("small_languages", build_languages)


def test_a_right_to_left_board_is_shown_mirrored_and_a_pin_takes_that_drawing(
    studio, cli, tmp_path
):
    board = Project(studio).load("he").level(1).board
    drawing = cli("show", "--lang", "he", 1, cwd=studio).stdout.split("\n\n")[1]
    cells = [line.strip("\u202d\u202c").split() for line in drawing.splitlines()]
    assert cells == [list(row[::-1]) for row in board.rows()]
    pinned = tmp_path / "he.toml"
    pinned.write_text(f'{HEBREW}[[pin]]\nlevel = 1\nboard = """\n{drawing}"""\n', "utf-8")
    assert load_definition(pinned).pack.pins[1].board.rows() == board.rows()


def test_a_picture_needs_a_font_with_the_letters_and_is_mirrored(studio, cli, tmp_path):
    show = ["show", "--lang", "he", 1, "--png", "a.png", "--out", studio / "output"]
    assert "has the letter 'ב' (U+05D1)" in cli(*show, cwd=tmp_path, status=1).stderr
    assert not (tmp_path / "a.png").exists()
    add_hebrew_font(tmp_path)
    cli(*show, cwd=tmp_path)
    picture = ImageOps.mirror(Image.open(tmp_path / "a.png"))
    rows = Project(studio).load("he").level(1).board.rows()
    left = (picture.width - 48 * len(rows[0])) // 2
    for y, row in enumerate(rows):
        for x, letter in enumerate(row):
            rim, middle = (picture.getpixel((left + 48 * x + at, 48 * y + 48)) for at in (4, 24))
            assert (rim[0] < 100) == (letter != ".")
            assert (middle == (255, 255, 255)) == (letter != ".")


def test_ij_is_one_tile_in_any_letter_case_but_two_keys(studio):
    language = load_definition(studio / "definitions" / "nl-BE.toml").language
    spellings = ["rijst", "RIJST", "rIjst", "rĳst", "RĲST"]
    assert set(map(language.alphabet.word, spellings)) == {"RĲST"}
    assert language.keyboard == ("AEIJKRSTĲ",)
    assert sorted(Project(studio).load("nl-BE").level(1).dial) == sorted("RĲST")


def test_a_regional_code_goes_all_the_way_to_the_site(studio, cli, tmp_path):
    assert "no faults" in cli("check", "output", cwd=studio).stdout
    cli("site", tmp_path / "site", "--draft", cwd=studio)
    site = json.loads((tmp_path / "site" / "site.json").read_text("utf-8"))
    assert [language["code"] for language in site["languages"]] == ["he", "nl-BE"]
    assert "RĲST" in cli("words", "export", "--lang", "nl-BE", cwd=studio).stdout
    assert "nl-BE" in cli("diff", "released", "output", cwd=studio).stdout
