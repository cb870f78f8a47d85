import pytest

DRAWN = '''
[[pin]]
level = 20
board = """
    T E A M
    . A . .
    . T . .
"""
'''


def test_pins_are_met_and_the_gaps_hold_round_them(game):
    game.define(
        200,
        more=DRAWN
        + """
        [[pin]]
        level = 150
        dial = "garden"
        include = ["range", "red"]
        exclude = ["danger", "grade"]
        max_board = [7, 6]
        [[pin]]
        level = 170
        include = ["otter"]
        """,
    )
    result = game.build()
    levels = game.pack.levels
    assert levels[20].board.rows() == ["TEAM", ".A..", ".T.."]
    garden = levels[150].board
    assert levels[150].dial == "GARDEN"
    assert {"GARDEN", "RANGE", "RED", "DANGER", "GRADE"} & {*garden.words} == {
        "GARDEN",
        "RANGE",
        "RED",
    }
    assert garden.width <= 7
    assert garden.height <= 6
    assert "OTTER" in levels[170].board.words
    figures = game.check()["figures"]["en"]
    assert figures["min_word_gap"] >= 10
    assert (figures["min_dial_gap"] or 100) >= 100
    assert "the pin for level 20 overrules its tier (dial_length" in result.stderr
    assert "level 150" not in result.stderr


@pytest.mark.parametrize(
    ("pin", "conflict"),
    [
        ('dial = "garden"\ninclude = ["cat"]', "CAT cannot be spelled from the dial GARDEN"),
        ('include = ["cat"]\nexclude = ["CAT"]', "CAT must appear, and is also under exclude"),
        ('dial = "garden"\nmax_board = [5, 5]', "GARDEN does not fit max_board [5, 5]"),
        ('dial = "garden"\nmax_board = [6, 3]\ninclude = ["danger"]', "aise max_board to"),
        ('dial = "xyzzy"', "XYZZY is not in the word database"),
        ('dial = "gardens"', "GARDENS is bonus only"),
        ('include = ["paint", "painter"]', "PAINT and PAINTER are of one family"),
        ('include = ["quiz", "jumbo"]', "holds QUIZ, JUMBO"),
        ('dial = "cat"', "ower the minimum number of words to 2"),
        ('dial = "caffè"', "'è' is not in the alphabet"),
        ('board = "TEAM\\nEAT."', "letters touch and read"),
        ('board = "TEAM\\n....\\nEAT."', "not connected"),
        ('board = "TEAM\\n.A..\\n.T.X"', "row 3 of the drawn board: X is in no word"),
    ],
)
def test_an_impossible_pin_names_the_conflict(game, pin, conflict):
    game.define(5, more=f"[[pin]]\nlevel = 3\n{pin}")
    error = game.build(status=1).stderr
    assert "en.toml: pin for level 3: " in error
    assert conflict in error


def test_a_released_level_takes_its_pin_only_by_reroll(game):
    game.build()
    game.run("freeze")
    before = game.level_files()
    game.define(more=DRAWN)
    assert "in spite of their pins: 20" in game.build().stderr
    assert game.level_files() == before
    game.run("reroll", 20)
    assert "pins" not in game.build().stderr
    assert game.pack.level(20).dial == "TEAM"


@pytest.mark.parametrize("aim", ["", "coverage = 100"])
def test_two_pins_of_one_dial_are_both_met(game, aim):
    pins = '[[pin]]\nlevel = 3\ndial = "GARDEN"\n[[pin]]\nlevel = 4\ndial = "DANGER"'
    game.define(10, aim, pins)
    said = game.build().stderr
    assert [game.pack.level(number).dial for number in (3, 4)] == ["GARDEN", "DANGER"]
    assert "the pin for level 4 overrules its tier (dial_gap: level 3 has the same dial)" in said
