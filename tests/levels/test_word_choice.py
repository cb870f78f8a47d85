"""Tags, compounds, approval and banned words all steer which words a level gets."""

from dataclasses import replace

import pytest

import levelgen
from levelgen.model.level import can_spell
from levelgen.model.lexicon import Lexicon
from levelgen.model.options import BuildOptions
from levelgen.project.build import Loader, compile_pack
from levelgen.support.progress import SILENT


def compiled(game, change):
    """The pack that the game's words give after `change` has been made to each."""
    inputs = Loader(levelgen.Project(game.root).workspace).inputs("en")
    changed = replace(inputs, lexicon=Lexicon(map(change, inputs.lexicon.entries)))
    return compile_pack(changed, BuildOptions(effort=0.2), SILENT).pack


def board_words(pack):
    return [word for level in pack.levels.values() for word in level.board.words]


def test_tags_stay_off_dials_and_boards(game):
    game.define(40, 'tags_off_dials = ["Grim"]\ntags_off_boards = "adult"')
    tags = {"S": frozenset({"grim"}), "T": frozenset({"adult"})}
    pack = compiled(game, lambda entry: entry._replace(tags=tags.get(entry.word[0], frozenset())))
    whole = {w for v in pack.levels.values() for w in v.board.words if len(w) == len(v.dial)}
    assert not {word[0] for word in whole} & {"S", "T"}
    assert {word[0] for word in board_words(pack)} & {"S", "T"} == {"S"}


def test_a_tag_off_the_list_leaves_the_pack_and_its_released_levels(game):
    game.define(3, more='[[pin]]\nlevel = 1\ndial = "breath"\ninclude = ["bet"]')
    game.build()
    game.run("freeze")
    game.sql(
        "REPLACE INTO labels_en (id, tags) SELECT id, 'adult' FROM words_en WHERE word = 'BET'"
    )
    game.define(3)
    path = game.root / "definitions/en.toml"
    path.write_text('tags_off_list = ["adult", "crud"]\n' + path.read_text())
    result = game.build()
    assert "BET is tagged adult, which this pack keeps out" in result.stdout
    assert (
        "no word has the tag 'crud', so it keeps none away. Did you mean 'crude'?" in result.stderr
    )
    listed = {word for _, word in game.pack.listed}
    assert {"BET", "BEER", "BEAR"} & listed == {"BEAR"}
    assert game.check()["faults"] == []


def test_a_compound_keeps_clear_of_both_its_halves(game):
    game.define(1, "words = 9", '[[pin]]\nlevel = 1\ndial = "teapot"')
    halves = {"family": "TEA", "second_family": "POT"}

    def only_a_few(entry):
        if entry.word == "TEAPOT":
            return entry._replace(**halves)
        return entry._replace(score=1 if entry.word in ("TEA", "POT") else 2 * (entry.score > 0))

    assert {"TEA", "POT", "TEAPOT"} & set(board_words(compiled(game, only_a_few))) == {"TEAPOT"}


def test_approved_words_are_preferred(game):
    game.define(30)
    pack = compiled(game, lambda entry: entry._replace(approved=entry.word[0] < "M"))
    words = board_words(pack)
    assert sum(word[0] < "M" for word in words) > 0.8 * len(words)


def test_dials_that_spell_a_banned_word_are_passed_over(game):
    game.define(60)

    def spelling_it(score):
        def scored(entry):
            return entry._replace(word="EOR", score=score) if entry.word == "ZOO" else entry

        levels = compiled(game, scored).levels.values()
        return sum(can_spell("EOR", level.dial) for level in levels)

    assert 2 * spelling_it(-1) < spelling_it(0)


@pytest.mark.parametrize(
    ("written", "scores"),
    [("[1]", {1}), ("[1, 2, 3]", {1, 2, 3}), ("[1, 3]", {1, 2, 3}), ("[4, 1, 2]", {1, 2, 4})],
)
def test_the_guessing_game_takes_a_list_of_scores(game, written, scores):
    game.define(1, more=f"[guess]\nscores = {written}\nstart = 2027-01-01\ndays = 9")
    game.build()
    score = dict(game.sql("SELECT word, score FROM words_en"))
    assert {score[word] for word in game.pack.answers} == scores


def test_the_report_lists_left_out_words_wrong_tones_and_banned_words(game):
    game.define(1, more='[[pin]]\nlevel = 1\nboard = "HEART\\n.A...\\n.T..."')
    game.build()
    game.define(1, 'tags_off_boards = ["food"]')
    game.score("EARTH", -1)
    game.run("report")
    page = (game.root / "output/report.html").read_text(encoding="utf-8")
    assert "EAT is tagged food, and levels here avoid such words." in page
    assert "All its letters spell E••••, which the game refuses." in page
    assert "Players will try ARE, ART," in page
