"""The default packs keep the promises that the docs make of them."""

from collections import Counter
from statistics import fmean

import pytest

import levelgen
from levelgen.definitions.workspace import Workspace
from levelgen.export.pack_folder import PackFolder
from levelgen.model.difficulty import difficulty
from levelgen.plan.history import History
from levelgen.plan.rules import broken_rules
from levelgen.project.loading import load_inputs


@pytest.fixture(scope="module")
def turkish(full_pack):
    return load_inputs(Workspace.find(full_pack), "tr"), PackFolder(full_pack / "data/tr").levels


def test_the_whole_turkish_pack_reaches_its_figures(full_pack):
    result = levelgen.check_pack(full_pack)
    figures = result.figures["tr"]
    assert result.faults == []
    assert figures["levels"] == 10_032
    least = {
        "late_fill": 0.60,
        "late_crossings_per_word": 1.05,
        "late_words_per_board": 11,
        "late_word_length": 4.6,
        "min_word_gap": 10,
        "late_min_word_gap": 50,
        "min_dial_gap": 500,
        "distinct_dials": 3000,
        "distinct_board_words": 8000,
    }
    most = {
        "near_duplicates": 0,
        "late_area": 72,
        "max_word_uses": 100,
        "late_strips": 10,
        "late_hanging_long_words": 0.06,
    }
    assert {name: figures[name] for name in least if figures[name] < least[name]} == {}
    assert {name: figures[name] for name in most if figures[name] > most[name]} == {}


def test_every_level_keeps_its_tier_and_is_fair(turkish):
    inputs, levels = turkish
    history, lexicon = History(inputs.index), inputs.lexicon
    for number, level in levels.items():
        tier, words = inputs.rules.tier(number), level.board.words
        assert broken_rules(level, number, tier, inputs.index, history) == []
        history.record(number, level)
        scores = Counter(map(lexicon.score, words))
        assert scores.keys() <= {1, 2, 3, 4}
        assert scores[4] <= 1
        assert 2 * (scores[1] + scores[2]) > len(words)
        assert len(set(map(lexicon.family, words))) == len(words)


def test_difficulty_rises_with_a_breather_after_each_climb(turkish):
    inputs, levels = turkish
    hard = [difficulty(level, inputs.lexicon.score) for level in levels.values()]
    means = [fmean(hard[t.levels.least - 1 : t.levels.most]) for t in inputs.rules.tiers]
    assert means == sorted(means)
    after_a_peak = [hard[at] < hard[at - 1] for at in range(1000, len(hard), 10)]
    assert fmean(after_a_peak) > 0.95


@pytest.mark.parametrize(("language", "count"), [("en", 10_034), ("tr", 10_032), ("es", 10_000)])
def test_each_language_opens_gently(small_pack, language, count):
    inputs = load_inputs(Workspace.find(small_pack), language)
    levels = PackFolder(small_pack / "data" / language).levels
    assert inputs.rules.level_count == count
    for number in range(1, 6):
        words = levels[number].board.words
        assert 2 <= len(words) <= 4
        assert len(levels[number].dial) <= 4
        assert set(map(inputs.lexicon.score, words)) == {1}
    assert [len(levels[number].dial) for number in (30, 50, 100)] == [5, 6, 7]
