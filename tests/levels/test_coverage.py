"""The words that players try are on the board, by a count that shares no code with the planner."""

import json
from dataclasses import replace

from hypothesis import given
from hypothesis import strategies as st

import levelgen
from levelgen.model.level import can_spell
from levelgen.model.options import BuildOptions
from levelgen.plan.index import Speller
from levelgen.project.build import Loader, compile_pack
from levelgen.support.progress import SILENT

AIM = "words = [6, 9]\nword_gap = 5\nhard_word_gap = 40"


def everyday(game):
    return [word for (word,) in game.sql("SELECT word FROM words_en WHERE score IN (1, 2)")]


def spelled(level, words):
    near = filter(set(level.dial).issuperset, words)
    return {word for word in near if can_spell(word, level.dial)}


def tried(level, words):
    lengths = set(map(len, level.board.words))
    return {word for word in spelled(level, words) if len(word) in lengths}


def share(levels, words, among=tried):
    counts = [(among(level, words), level.board.words) for level in levels.values()]
    return sum(len(all_ & set(on)) for all_, on in counts) / sum(len(all_) for all_, _ in counts)


def test_check_show_and_the_library_agree_with_a_count_of_their_own(game, cli):
    words = everyday(game)
    game.define(60, "words = [6, 9]")
    game.build()
    levels = game.pack.levels
    figures = json.loads(cli("check", game.folder, "--json", cwd=game.root).stdout)["figures"]
    assert figures["en"]["everyday_coverage"] == round(share(levels, words), 3) > 0.9
    assert figures["en"]["hit_rate"] == round(share(levels, words, spelled), 3)
    number, level = max(levels.items(), key=lambda item: len(spelled(item[1], words)))
    left_out = sorted(tried(level, words) - set(level.board.words))
    assert levelgen.Project(game.root).load("en").coverage(number).left_out == left_out
    shown = game.run("show", number).stdout
    assert set(shown.split("left out")[1].split()[1:]) == spelled(level, words) - set(
        level.board.words
    )
    assert f"hit rate {share({number: level}, words, spelled):.2f}" in shown


def test_a_pack_with_no_scores_is_checked_without_coverage(game, cli):
    game.build()
    theirs = game.folder.rename(game.folder.with_name("xx"))
    figures = json.loads(cli("check", theirs, "--json", cwd=game.root).stdout)["figures"]["xx"]
    assert figures["levels"] == 40
    assert "everyday_coverage" not in figures


def test_easy_and_hard_words_keep_their_own_gaps(game):
    game.sql("UPDATE words_en SET score = 0 WHERE score > 0 AND word GLOB '*[^ADEILNORST]*'")
    game.define(200, AIM + "\ndial_gap = 30")
    game.build()
    scores, last, gaps = dict(game.sql("SELECT word, score FROM words_en")), {}, {0: [], 1: []}
    for number, level in game.pack.levels.items():
        for word in level.board.words:
            gaps[scores[word] > 2] += [number - last[word]] if word in last else []
            last[word] = number
    assert 5 <= min(gaps[0]) < 10
    assert min(gaps[1]) >= 40


def test_jobs_freezing_and_stopping_early_change_no_level(game):
    game.sql("UPDATE words_en SET score = 0 WHERE score > 0 AND word GLOB '*[^ACDEGHILMNOPRST]*'")
    game.define(260, AIM + "\nmax_board = [7, 7]\ndial_gap = 20")  # so tight that boards fail
    game.build("--jobs", 3)
    whole = game.level_files()
    game.build("--jobs", 1, "--levels", 170)
    game.run("freeze")
    game.build("--jobs", 1)
    assert game.level_files() == whole


def test_rerolls_follow_the_aim(game):
    game.define(30, AIM)
    game.build()
    game.run("freeze")
    for number in (10, 20, 30):
        game.run("reroll", number)
    game.build()
    assert share({n: game.pack.level(n) for n in (10, 20, 30)}, everyday(game)) > 0.9


def test_every_level_of_a_theme_holds_one_of_its_words(game):
    game.define(25)
    inputs = Loader(levelgen.Project(game.root).workspace).inputs("en")
    theme = frozenset(word for word in everyday(game) if word.startswith("FL"))
    themed = replace(inputs, rules=replace(inputs.rules, theme=theme))
    pack = compile_pack(themed, BuildOptions(effort=0.2), SILENT).pack
    assert [n for n, level in pack.levels.items() if theme.isdisjoint(level.board.words)] == []


WORDS = st.lists(st.text("ABÇİ", min_size=1, max_size=7), max_size=30)


@given(WORDS, WORDS)
def test_the_speller_finds_each_word_of_each_dial_once(words, dials):
    starts, found = Speller(words).spelled_by(dials)
    for at, dial in enumerate(dials):
        expected = [place for place, word in enumerate(words) if can_spell(word, dial)]
        assert found[starts[at] : starts[at + 1]].tolist() == expected
